/* Which files of the tables folder serve a base. */
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "query/base.h"

static int is_table_name(const struct dirent *entry)
{
    size_t length = strlen(entry->d_name), suffix = strlen(TABLE_SUFFIX);
    return entry->d_name[0] != '.' && length > suffix &&
           strcmp(entry->d_name + length - suffix, TABLE_SUFFIX) == 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static pc_status add_entry(pc_base *base, const char *name, pc_error *error)
{
    catalogue_entry *entry = &base->entries[base->entry_count];
    if (asprintf(&entry->path, "%s/%s", base->folder, name) < 0)
        return FAIL_MEMORY(error);
    base->entry_count++;
    entry->name = entry->path + strlen(base->folder) + 1;
    table_peek(entry->path, &entry->identity, &entry->damage);
    return PC_OK;
}

pc_status catalogue_scan(pc_base *base, pc_error *error)
{
    struct dirent **names;
    int count = *base->folder ? scandir(base->folder, &names, is_table_name, by_name) : -1;
    if (count < 0 && (!*base->folder || errno == ENOENT))
        return PC_OK;
    if (count < 0)
        return FAIL(error, errno == ENOTDIR ? PC_ERR_INPUT : PC_ERR_SYSTEM,
                    "cannot read the tables folder %s: %s", base->folder, strerror(errno));
    base->entries = calloc((size_t)count + 1, sizeof *base->entries);
    pc_status status = base->entries ? PC_OK : FAIL_MEMORY(error);
    for (int i = 0; i < count; i++) {
        if (status == PC_OK)
            status = add_entry(base, names[i]->d_name, error);
        free(names[i]);
    }
    free((void *)names);
    return status;
}

void catalogue_free(pc_base *base)
{
    for (size_t i = 0; i < base->entry_count; i++) {
        table_close(base->entries[i].file);
        free(base->entries[i].path);
    }
    free(base->entries);
    for (stale_notice *notice = base->stale, *older; notice; notice = older) {
        older = notice->older;
        free(notice);
    }
}

const char *base_table_path(const pc_base *base, size_t number)
{
    return number < base->entry_count ? base->entries[number].path : NULL;
}

static pc_status name_as_stale(pc_base *base, catalogue_entry *entry, pc_error *error)
{
    if (entry->named_stale)
        return PC_OK;
    const char *earlier = pc_base_stale_tables(base);
    size_t size = strlen(earlier) + strlen(entry->path) + 2;
    stale_notice *notice = malloc(sizeof *notice + size);
    if (!notice)
        return FAIL_MEMORY(error);
    snprintf(notice->text, size, "%s%s\n", earlier, entry->path);
    notice->older = base->stale;
    base->stale = notice;
    entry->named_stale = true;
    return PC_OK;
}

const char *pc_base_stale_tables(const pc_base *base)
{
    const stale_notice *notice = base->stale;
    return notice ? notice->text : "";
}

typedef struct {
    bool any_root;
    bool many_inputs; /* a table made from other inputs is not stale... */
    bool standard;    /* ...unless this is set and it has the plain name */
} table_match;

/* Identity decides which file is used. Only a file that cannot be used is judged by its name: one
 * named as the wanted table is an error if damaged, and is reported if its definition differs. */
static pc_status consider(pc_base *base, catalogue_entry *entry, const table_identity *wanted,
                          table_match match, table_list *list, pc_error *error)
{
    char prefix[TABLE_FILE_NAME_BYTES];
    table_name_prefix(wanted, base->rules.name, prefix);
    bool named_so = strncmp(entry->name, prefix, strlen(prefix)) == 0;
    if (entry->damage.status != PC_OK)
        return named_so ? FAIL(error, entry->damage.status, "%s", entry->damage.message) : PC_OK;
    const table_identity *found = &entry->identity;
    if (!match.any_root && (found->root != wanted->root || found->lines != wanted->lines))
        return PC_OK;
    if (match.many_inputs && found->inputs_hash != wanted->inputs_hash)
        named_so = named_so && match.standard &&
                   strcmp(entry->name + strlen(prefix) - 1, TABLE_SUFFIX) == 0;
    if (strcmp(found->kind, wanted->kind) != 0 || found->rules_hash != wanted->rules_hash ||
        found->revision != wanted->revision || found->inputs_hash != wanted->inputs_hash)
        return named_so ? name_as_stale(base, entry, error) : PC_OK;
    if (list->count == MAX_TABLES_OF_A_KIND)
        return FAIL(error, PC_ERR_LIMIT, "%s has more than %d %s tables for one rule set",
                    base->folder, MAX_TABLES_OF_A_KIND, wanted->kind);
    if (!entry->file)
        TRY(table_open(entry->path, &entry->file, error));
    if (identity_hash(table_identity_of(entry->file)) != identity_hash(found))
        return FAIL(error, PC_ERR_SYSTEM, "%s was replaced while in use; try again", entry->path);
    size_t place = identity_is_full(found) ? 0 : list->count;
    list->files[list->count++] = list->files[place];
    list->files[place] = entry->file;
    return PC_OK;
}

static pc_status find_tables(pc_base *base, const table_identity *wanted, table_match match,
                             table_list *list, pc_error *error)
{
    *list = (table_list){0};
    pc_status status = PC_OK;
    pthread_mutex_lock(&base->lock);
    for (size_t i = 0; status == PC_OK && i < base->entry_count; i++)
        status = consider(base, &base->entries[i], wanted, match, list, error);
    pthread_mutex_unlock(&base->lock);
    return status;
}

pc_status base_table(pc_base *base, const table_identity *identity, const table **file,
                     pc_error *error)
{
    table_list list;
    TRY(find_tables(base, identity, (table_match){0}, &list, error));
    *file = list.files[0];
    return PC_OK;
}

pc_status base_table_among(pc_base *base, const table_identity *identity, bool standard,
                           const table **file, pc_error *error)
{
    table_list list;
    TRY(find_tables(base, identity, (table_match){false, true, standard}, &list, error));
    *file = list.files[0];
    return PC_OK;
}

pc_status base_tables_like(pc_base *base, const table_identity *identity, table_list *list,
                           pc_error *error)
{
    return find_tables(base, identity, (table_match){.any_root = true}, list, error);
}
