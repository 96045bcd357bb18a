// What macro1-play and the page must agree on.

#include "page.h"

static const M1Option screen_options[] = {
    {M1_OPTION_LONG, "screens", "COUNT", "auto (the default), 1 or 2"},
};

static void take_screens(M1Cli *cli, void *settings, int key, const char *value) {
    (void)key;
    *(unsigned *)settings = (unsigned)m1_cli_choice(cli, "--screens", value, "auto|1|2");
}

void m1_page_options(M1PageSettings *settings, M1OptionGroup groups[M1_PAGE_GROUPS]) {
    groups[0] = (M1OptionGroup){"The display", screen_options, M1_COUNT(screen_options),
                                take_screens, &settings->screens};
    groups[1] = m1_setup_options(&settings->setup);
    groups[2] = m1_load_options(&settings->load);
    groups[3] = m1_input_options(&settings->load.input);
}
