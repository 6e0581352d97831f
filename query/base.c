#include "query/base.h"

#include <stdlib.h>

#include "game/notation/kick_file.h"

const char *pc_version(void)
{
    return PCBASE_VERSION;
}

static void put_tables_folder(const char *tables, byte_buffer *folder)
{
    const char *chosen = getenv("PCBASE_TABLES");
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (tables)
        buffer_printf(folder, "%s", tables);
    else if (chosen && *chosen)
        buffer_printf(folder, "%s", chosen);
    else if (data_home && *data_home)
        buffer_printf(folder, "%s/pcbase", data_home);
    else if (home && *home)
        buffer_printf(folder, "%s/.local/share/pcbase", home);
}

pc_status base_open_with(const rule_set *rules, const char *tables, pc_base **opened,
                         pc_error *error)
{
    pc_base *base = calloc(1, sizeof *base);
    if (!base)
        return FAIL_MEMORY(error);
    base->rules = *rules;
    job_set_limits(&base->memory, &(pc_limits){.threads = 1, .memory_bytes = UINT64_MAX / 8});
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&base->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);

    byte_buffer folder = {0};
    put_tables_folder(tables, &folder);
    buffer_text(&folder);
    base->folder = (char *)folder.data;
    pc_status status = folder.failed ? FAIL_MEMORY(error) : catalogue_scan(base, error);
    if (status != PC_OK) {
        pc_base_close(base);
        return status;
    }
    *opened = base;
    return PC_OK;
}

pc_status pc_base_open(const char *rules, const char *tables, pc_base **base, pc_error *error)
{
    rule_set loaded;
    TRY(rules_load(rules, &loaded, error));
    return base_open_with(&loaded, tables, base, error);
}

void attached_free(attached *list)
{
    while (list) {
        attached *next = list->next;
        list->key->destroy(list->state);
        free(list);
        list = next;
    }
}

void pc_base_close(pc_base *base)
{
    if (!base)
        return;
    attached_free(base->states);
    catalogue_free(base);
    for (int lines = 1; lines <= PC_MAX_LINES; lines++)
        mover_free(base->movers[lines]);
    pthread_mutex_destroy(&base->lock);
    free(base->folder);
    free(base);
}

const char *pc_base_rules(const pc_base *base)
{
    return base->rules.name;
}

const char *base_folder(const pc_base *base)
{
    return base->folder;
}

job *base_job(pc_base *base)
{
    return &base->memory;
}
