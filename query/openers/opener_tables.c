#include "query/openers/opener_tables.h"

#include <stdio.h>

#include "game/notation/scoring/scoring_file.h"

pc_status shipped_scoring_hash(uint64_t *hash, pc_error *error)
{
    scoring points;
    TRY(scoring_load(NULL, &points, error));
    *hash = scoring_hash(&points);
    return PC_OK;
}

table_identity opener_table_identity(const pc_session *session, const char *kind, uint32_t revision,
                                     uint64_t inputs_hash)
{
    table_identity identity = {.revision = revision,
                               .lines = 4,
                               .rules_hash = session_rules(session)->hash,
                               .inputs_hash = inputs_hash};
    (void)snprintf(identity.kind, sizeof identity.kind, "%s", kind);
    return identity;
}

pc_status opener_table_need(pc_session *session, const char *kind, uint32_t revision,
                            uint64_t inputs_hash, const table **file, pc_error *error)
{
    table_identity identity = opener_table_identity(session, kind, revision, inputs_hash);
    TRY(base_table(session_base(session), &identity, file, error));
    return *file ? PC_OK : opener_table_missing(session, kind, error);
}

pc_status opener_table_missing(const pc_session *session, const char *kind, pc_error *error)
{
    return FAIL(error, PC_ERR_NO_TABLE, "this needs the %s table: run `pcbase build %s --rules %s`",
                kind, kind, session_rules(session)->name);
}
