builder_sources += files('gadget_cases.c', 'gadgets.c')
table_kinds += 'gadgets'
