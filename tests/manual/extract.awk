# Takes the commands out of a manual page or the README. Command N goes to the file N.command in
# the folder `into`, and the output shown after it, if any, to N.shown. For each one it prints N,
# its line, and "real" if its block needs the real programs or else "own".
#
# A command is a line of a literal or indented block that begins "$ ". It goes on after a trailing
# backslash, and through a here-document.

function unescape(text,    plain) {
    plain = ""
    while (match(text, /\\(\(..|.)/)) {
        escape = substr(text, RSTART + 1, RLENGTH - 1)
        plain = plain substr(text, 1, RSTART - 1) (escape in meaning ? meaning[escape] : "\\" escape)
        text = substr(text, RSTART + RLENGTH)
    }
    return plain text
}

function end_block(    n) {
    for (n = printed + 1; n <= count; n++) {
        print n, line_of[n], (real ? "real" : "own")
    }
    printed = count
    real = in_block = continued = 0
    last_word = ""
}

function add_to_command(text) {
    print text >>(into "/" count ".command")
    close(into "/" count ".command")
    if (!mdoc && tolower(text) ~ /spacewar/) real = 1
    if (last_word != "") {
        if (text == last_word) last_word = ""
    } else if (match(text, /<< *['"\\]?[A-Za-z]+/)) {
        last_word = substr(text, RSTART, RLENGTH)
        sub(/^[^A-Za-z]*/, "", last_word)
    }
    continued = last_word != "" || text ~ /\\$/
}

function take(text) {
    if (continued) {
        add_to_command(text)
    } else if (text ~ /^\$ /) {
        line_of[++count] = FNR
        add_to_command(substr(text, 3))
    } else if (count > printed) {
        print text >>(into "/" count ".shown")
        close(into "/" count ".shown")
    }
}

BEGIN {
    meaning["e"] = meaning["\\"] = meaning["(rs"] = "\\"
    meaning["&"] = ""
    meaning["-"] = "-"
    meaning[" "] = " "
    meaning["(aq"] = "'"
    meaning["(dq"] = "\""
    meaning["(ga"] = "`"
    meaning["(ha"] = "^"
    meaning["(ti"] = "~"
}

FNR == 1 { mdoc = FILENAME ~ /\.[1-9]$/ }

mdoc && /^\.\\" needs the real programs/ { real = 1 }
mdoc && /^\.Bd .*-literal/ { in_block = 1 }
mdoc && /^\.Ed/ { end_block() }
mdoc && in_block && !/^\./ { take(unescape($0)) }

!mdoc && /^[^ \t]/ { end_block() }
!mdoc && count == printed && match($0, /^[ \t]+\$ /) { indent = RLENGTH - 2; in_block = 1 }
!mdoc && in_block { take(substr($0, indent + 1)) }

END { end_block() }
