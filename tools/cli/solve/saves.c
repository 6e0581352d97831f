#include "tools/cli/solve/rates.h"

static pc_status ask(cli_request *request, rates *asked, pc_error *error)
{
    TRY(rates_read(request, asked, error));
    TRY(pc_saves_parse("T,I,L,J,S,Z,O", &asked->saves, error));
    asked->question.saves = asked->saves;
    const pc_percent_answer *answer = &asked->answer;
    TRY(pc_percent(asked->session, &asked->question, &asked->answer, error));
    rates_report(request, asked);
    FILE *out = cli_text(request);
    if (out)
        fprintf(out, "\nA perfect clear that keeps:\n");
    json_t *saves = json_object();
    for (int i = 0; i < PC_PIECES; i++) {
        const char *piece = pc_saves_label(asked->saves, i);
        tally_to_json(saves, piece, answer, answer->saves[i]);
        if (out)
            fprintf(out, "  %s  %s\n", piece,
                    rate_phrase(answer, answer->saves[i], answer->total).text);
    }
    json_object_set_new(cli_result(request), "saves", saves);
    return PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    rates asked = {0};
    pc_status status = ask(request, &asked, error);
    rates_free(&asked);
    return status;
}

const cli_verb saves_verb = {
    .name = "saves",
    .summary = "For each piece, the chance of a perfect clear that keeps it",
    .example = "pcbase saves --field XXX_____XX/XXX____XXX/XXX___XXXX/XXX____XXX --pattern 'I,*p4'",
    .shared = RATES_SHARED_OPTIONS,
    .options = (const cli_option[]){RATES_UNDEALT_OPTION, {0}},
    .columns = (const char *const[]){"solved", "total", "saves", NULL},
    .run = run,
};
