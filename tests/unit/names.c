// What editors ask about names: hover, uses, the outline, completion, renaming, and quick fixes. In
// each text a '|' marks the cursor.

#include "support/unit.h"

#include "macro1963/macro1963.h"
#include "query/names.h"

static M1Query query;
static M1Request request;
static const M1File *file;
static uint32_t cursor;

static void load_in(const char *dialect, const char *marked) {
    const char *mark = strchr(marked, '|');
    int before = mark ? (int)(mark - marked) : 0;
    M1Input *input = M1_NEW(&arena, M1Input, 1);
    *input = (M1Input){
        .name = "test.mac",
        .bytes =
            bytes_of(mark ? m1_buffer_format(&arena, "%.*s%s", before, marked, mark + 1) : marked)};
    m1_diag_clear(&diags);
    query = (M1Query){.diags = &diags};
    request = (M1Request){
        .base = {input, 1},
        .assembler = {m1_dialect_named(dialect), .keep_mentions = true, .is_being_typed = true},
        .assemblies = &query.assemblies};
    m1_load(&diags, &request);
    file = query.assemblies.items[0]->files[0];
    cursor = file->base + (uint32_t)before;
}

static void load(const char *marked) {
    load_in("default", marked);
}

// The edits are in the order of the text.
static const char *edited(const M1Fix *edits, size_t count) {
    M1Buffer out = {.arena = &arena};
    uint32_t done = file->base;
    for (size_t i = 0; i < count; i++) {
        m1_buffer_append(&out, file->text + (done - file->base), edits[i].span.start - done);
        m1_buffer_text(&out, edits[i].text);
        done = edits[i].span.start + edits[i].span.length;
    }
    m1_buffer_text(&out, file->text + (done - file->base));
    return m1_buffer_string(&out);
}

#define MOVE "t\n/ Copies a word.\ndefine move A,B\n\tlac A\n\tdac B\n\tterminate\n100/\n"

static const char *const hovers[][2] = {
    {"t\n100/\n/ Begins.\ngo,\tjmp g|o\t/ for ever\nstart go\n",
     "go, a label: 100 octal, 64 decimal\n/ Begins.\n/ for ever"},
    {"t\nn=-12\nn|\nn=5\nstart 4\n", "n, a symbol: 777765 octal, -10 decimal"},
    {"t\nn=0\nrepeat 2, n=|n+1\nn\nstart 4\n",
     "n, a symbol: 0 octal, 0 decimal; then 1 octal, 1 decimal"},
    {"t\nlac \\v|\nvariables\nstart 4\n", "v, a variable: 5 octal, 5 decimal"},
    {"t\ndimension |a(12)\nhlt\nvariables\nstart 4\n",
     "a, an array of 10 words: 5 octal, 5 decimal"},
    {"t\nl|ac i 7\nstart 4\n",
     "lac: 200000, 10 us. Loads AC from Y.\nThis word is 210007, at 0004, and takes 15 us."},
    {MOVE "mo|ve x,x+1\nx,\t0\nstart 100\n",
     "define move A,B\n/ Copies a word.\n\nThis call makes 2 words, 20 us:\n"
     "0100  200102  lac x\n0101  240103  dac x+1"},
    {"t\ndefine get A\n\tlaw |A\n\tterminate\nget 1\nget 11\nget 1\nstart 4\n",
     "A, a dummy: 1 octal, 1 decimal; then 11 octal, 9 decimal"},
    {"t\nlac (1|2\nconstants\nstart 4\n",
     "The constant is at 0005, and holds 12 octal, 10 decimal"},
    {"t\nf,\tjmp |_x\n_x,\thlt\nstart f\n", "f_x, a label: 5 octal, 5 decimal"},
    {"t\nhlt\nnoin|put\nstart 4\n", "noinput: Leaves the loader off the tape."},
    {"t\nhlt\t/ h|lt\nstart 4\n", NULL},
    // Something that is left open above hides nothing.
    {"t\ndefine half A\nx,\tjmp |x\nstart 4\n", "x, a label: 4 octal, 4 decimal"},
    {"t\ntext @abc\nx,\tjmp |x\nstart 4\n", "x, a label: 4 octal, 4 decimal"},
    {"t\n#if\nx,\tjmp |x\nstart 4\n", "x, a label: 4 octal, 4 decimal"},
};

START_TEST(hover_says_what_is_under_the_cursor) {
    load(hovers[_i][0]);
    ck_assert_pstr_eq(m1_query_hover(&query, cursor).text, hovers[_i][1]);
}
END_TEST

static const char *const unfinished[] = {"define half A\n\tlac A", "text @abc", "#if 1", "#if",
                                         "#if nought\n#endif"};

START_TEST(what_is_left_open_hides_no_other_report) {
    load(
        m1_buffer_format(&arena, "t\njmp above\n%s\nlaw -5\njmp below\nstart 4\n", unfinished[_i]));
    const char *text = diagnostics_text();
    assert_contains(text, "'above' is not defined");
    assert_contains(text, "'below' is not defined");
    assert_contains(text, "[-Woperand-range]");
    ck_assert_msg(diags.errors == 3, "%s", text);
}
END_TEST

// The text, the new name, and either the result or part of the refusal.
static const char *const renamings[][3] = {
    {"x\nx|,\tjmp x+1\t/ x\nlac {x*2}\nstart x\n", "go",
     "x\ngo,\tjmp go+1\t/ x\nlac {go*2}\nstart go\n"},
    {"t\nlac \\v|\ndac v\ndio v\xcc\x85\nvariables\nstart 4\n", "w1",
     "t\nlac \\w1\ndac w1\ndio w\xcc\x85"
     "1\nvariables\nstart 4\n"},
    {"t\ndefine never\n\tjmp x\n\tterminate\n|x,\thlt\nstart 4\n", "y",
     "t\ndefine never\n\tjmp y\n\tterminate\ny,\thlt\nstart 4\n"},
    {"t\nA=1\ndefine get A\n\tlaw |A\n\tterminate\nget A\nstart 4\n", "N",
     "t\nA=1\ndefine get N\n\tlaw N\n\tterminate\nget A\nstart 4\n"},
    {"t\ndefine clear\n\tcla\n\tterminate\ncle|ar\nclea\nstart 4\n", "wipe",
     "t\ndefine wipe\n\tcla\n\tterminate\nwipe\nwipe\nstart 4\n"},
    {"t\nf,\tjmp |_x\n_x,\thlt\ng,\tjmp f_x\n_x,\thlt\nstart f\n", "_y",
     "t\nf,\tjmp _y\n_y,\thlt\ng,\tjmp f_y\n_x,\thlt\nstart f\n"},
    {"t\n|f,\tjmp _x\n_x,\thlt\ng,\tjmp f_x\nstart f\n", "h",
     "t\nh,\tjmp _x\n_x,\thlt\ng,\tjmp h_x\nstart h\n"},
    {"t\ndefine m1\n_|l,\tjmp _l\nterm\ndefine m2\n_l,\tjmp _l\nterm\nm1\nm1\nm2\nstart 4\n", "_k",
     "t\ndefine m1\n_k,\tjmp _k\nterm\ndefine m2\n_l,\tjmp _l\nterm\nm1\nm1\nm2\nstart 4\n"},
    {"t\n#ifndef n\n|n=1\n#else\nn=n+1\t/ n\n#endif\nrepeat 0, n\nn\nstart 4\n", "m",
     "t\n#ifndef m\nm=1\n#else\nm=m+1\t/ n\n#endif\nrepeat 0, m\nm\nstart 4\n"},
    {"t\n|x,\tjmp x;\njmp lost\nstart 4\n", "y", "t\ny,\tjmp y;\njmp lost\nstart 4\n"},
    {"t\n|x,\thlt\ny,\thlt\nstart 4\n", "y", "would give an error: "},
    {"t\n|x=1\ny=2\nx\nstart 4\n", "y", "would change the tape"},
    {"t\n|x=1\ny=1\nx\nstart 4\n", "y", "would change what another name stands for"},
    {"t\n|x,\tcla\nstart 4\n", "cla", "would change the tape"},
    {"t\n|x=1\ndefine never A\n\tx\n\tterminate\nhlt\nstart 4\n", "A", "would change what another"},
    {"t\n|f,\tjmp _x\n_x,\thlt\n#if 0\njmp f_x\njmp f_y\n#endif\nstart f\n", "h",
     "t\nh,\tjmp _x\n_x,\thlt\n#if 0\njmp h_x\njmp f_y\n#endif\nstart h\n"},
    {"t\n|x=1\n#if 0\ny=2\n#endif\nx\nstart 4\n", "y", "would clash with that name in lines"},
    {"t\nf,\tjmp |_x\n#if 0\n_y,\thlt\n#endif\n_x,\thlt\nstart f\n", "_y", "would clash with"},
    {"t\nf,\tjmp |_x\n_x,\thlt\ng,\thlt\n#if 0\n_y,\thlt\n#endif\nstart f\n", "_y",
     "t\nf,\tjmp _y\n_y,\thlt\ng,\thlt\n#if 0\n_y,\thlt\n#endif\nstart f\n"},
    {"t\n|x,\tjmp x\nstart 4\n", "lac", "would hide a name that belongs to the language"},
    {"t\n|x,\ttext .a\n\tjmp x\n\tjmp .\nstart 4\n", "y", "that an open text hides"},
    {"t\n|x,\tjmp x\nstart 4\n", "a b", "a name has letters"},
    {"t\n|x,\tjmp x\nstart 4\n", "12", "a name has letters"},
    {"t\nj|mp 4\nstart 4\n", "go", "belongs to the language"},
    {"t\njmp |lost\nstart 4\n", "go", "is not defined in"},
    {"t\n\n|\nhlt\nstart 4\n", "go", "no name here"},
};

START_TEST(a_name_is_changed_everywhere_or_nowhere) {
    load(renamings[_i][0]);
    M1Renaming done =
        m1_query_rename(&query, &request, m1_query_name_at(&query, cursor), renamings[_i][1]);
    if (done.refusal) {
        assert_contains(done.refusal, renamings[_i][2]);
    } else {
        ck_assert_str_eq(edited(done.edits.items, done.edits.count), renamings[_i][2]);
    }
}
END_TEST

START_TEST(renaming_goes_by_the_dialect) {
    load_in("1963", "t\n|x,\tjmp x\nstart x\n");
    const M1Mention *name = m1_query_name_at(&query, cursor);
    ck_assert_uint_eq(m1_query_rename(&query, &request, name, "go").edits.count, 3);
    ck_assert_ptr_nonnull(m1_query_rename(&query, &request, name, "go_on").refusal);
}
END_TEST

static const char *const completions[][2] = {
    {"t\nlander,\tjmp lan|\nstart 4\n", "lander "},
    {"t\nlander,\tLA|\nstart 4\n", "lander lac lai lap lat law "},
    {"t\nf,\tjmp _|\n_x,\thlt\ng,\thlt\n_y,\thlt\nstart 4\n", "_x "},
    {"t\ndefine get Where\n\tlac W|\n\tterminate\ndefine put Whither\nterminate\nstart 4\n",
     "Where "},
    {"t\ndefine verify A\n\tterminate\nv|\nstart 4\n", "verify variables "},
    {"t\n#i|\nstart 4\n", "#include #if #ifdef #ifndef "},
    {"t\nhlt\t/ la|\nstart 4\n", ""},
};

START_TEST(completion_offers_what_is_in_scope) {
    load(completions[_i][0]);
    M1NameItems items = m1_query_completions(&query, cursor).items;
    M1Buffer names = {.arena = &arena};
    for (size_t i = 0; i < items.count; i++) {
        m1_buffer_printf(&names, "%s ", items.items[i].name);
    }
    ck_assert_str_eq(m1_buffer_string(&names), completions[_i][1]);
}
END_TEST

START_TEST(the_outline_puts_local_names_in_their_routines) {
    load(MOVE "n=1\nn=2\nf,\tlac \\v\n_x,\thlt\ng,\thlt\nvariables\nstart f\n");
    M1NameItems items = m1_query_outline(&query, file);
    M1Buffer out = {.arena = &arena};
    for (const M1NameItem *item = items.items; item < items.items + items.count; item++) {
        M1Range range = m1_query_range(&query, item->whole);
        m1_buffer_printf(&out, "%s%s %u-%u, ", item->is_inner ? ">" : "", item->name,
                         range.start.line, range.end.line);
    }
    ck_assert_str_eq(m1_buffer_string(&out),
                     "move 2-5, n 7-7, f 9-10, >v 9-9, >f_x 10-10, g 11-13, ");
}
END_TEST

// A faulty line, and what its first fix makes of it, or NULL if it must have none.
static const char *const fixes[][2] = {
    {"law -5", "law i 5"},
    {"law -12.", "law i 12."},
    {"law 12345", "lac (12345"},
    {"law -five", NULL},
    {"sar 3", "sar 3s"},
    {"sar 1+2", NULL},
    {"sar five", NULL},
    {"jmp fivr", "jmp five"},
    {"jmp _lop", "jmp _loop"},
    {"cla cma", "cla cma-opr"},
    {"lac\tfive", "lac five"},
    {"lac 5  dac 6", NULL},
    {"szs 2", "szs 20"},
    {"sza 1", "sza i"},
    {"law 19", "law 19."},
    {"law 0x1f", "law {0x1f}"},
    {"law five<<2", "law {five<<2}"},
    {"law 7\xe2\x80\x93"
     "1",
     "law 7-1"},
    {"jmp FIVE", "jmp five"},
    {"1  2", "1\t2"},
};

static const char *around(const char *line) {
    return m1_buffer_format(&arena, "t\nfive=5\ngo,\thlt\n_loop,\thlt\n\t%s\nconstants\nstart go\n",
                            line);
}

START_TEST(a_fix_cures_its_fault) {
    load(around(fixes[_i][0]));
    ck_assert_uint_ge(diags.kept.count, 1);
    const M1Diagnostic *report = diags.kept.items[0];
    ck_assert_msg(!report->fixes.count == !fixes[_i][1], "%s", diagnostics_text());
    if (fixes[_i][1]) {
        ck_assert_str_eq(edited(report->fixes.items, 1), around(fixes[_i][1]));
        load(around(fixes[_i][1]));
        ck_assert_str_eq(diagnostics_text(), "");
    }
}
END_TEST

// Every question is asked at random places in a text that is cut about at random.
START_TEST(any_half_typed_text_gets_answers) {
    static const char whole[] = MOVE "#if 1\nf,\tmove (\\v,{f+1}\n#else\n_x,\ttext .a.\n#endif\n"
                                     "define w\n_l,\trepeat 2, jmp _l\nterm\nw\nflexo "
                                     "abc\ndimension a(2)\nconstants\nvariables\nstart f\n";
    random_seed(_i);
    for (int turn = 0; turn < 20; turn++) {
        uint32_t cut = 2 + random_below(sizeof whole - 3);
        uint32_t resume = cut + random_below(8);
        load(m1_buffer_format(&arena, "%.*s%s", (int)cut, whole,
                              resume < sizeof whole ? whole + resume : ""));
        cursor = file->base + random_below(file->size + 1);
        M1Hover hover = m1_query_hover(&query, cursor);
        ck_assert(!hover.text || cursor - hover.span.start <= hover.span.length);
        m1_query_completions(&query, cursor);
        M1NameItems items = m1_query_outline(&query, file);
        for (const M1NameItem *item = items.items; item < items.items + items.count; item++) {
            ck_assert_uint_le(item->span.start - item->whole.start + item->span.length,
                              item->whole.length);
        }
        M1Renaming done = m1_query_rename(&query, &request, m1_query_name_at(&query, cursor), "zz");
        ck_assert(done.refusal || done.edits.count);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, hover_says_what_is_under_the_cursor, 0, M1_COUNT(hovers));
    tcase_add_loop_test(tests, what_is_left_open_hides_no_other_report, 0, M1_COUNT(unfinished));
    tcase_add_loop_test(tests, a_name_is_changed_everywhere_or_nowhere, 0, M1_COUNT(renamings));
    tcase_add_test(tests, renaming_goes_by_the_dialect);
    tcase_add_loop_test(tests, completion_offers_what_is_in_scope, 0, M1_COUNT(completions));
    tcase_add_test(tests, the_outline_puts_local_names_in_their_routines);
    tcase_add_loop_test(tests, a_fix_cures_its_fault, 0, M1_COUNT(fixes));
    tcase_add_loop_test(tests, any_half_typed_text_gets_answers, 0, 20);
}
