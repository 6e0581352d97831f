kind = values
root = XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____
