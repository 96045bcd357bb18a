# awk -v parts=N -v lines=L -f split.awk SOURCE: cuts a source of L lines into N files, part1.mac and
# so on, and prints a source that includes them all. It cuts only at an empty line that lies outside
# any definition and has no title after it.

function begin_part() {
    close(file)
    file = "part" ++count ".mac"
    print "#include \"" file "\""
}

!file && !/[^ ]/ { next }
!file { print; begin_part(); next }
/^[ \t]*defi/ { in_body = 1 }
/(^|\t) *term/ { in_body = 0 }
/[^ \t]/ { awaits_title = /^[ \t]*start/ }
/^$/ && !in_body && !awaits_title && count < parts && NR > count * lines / parts { begin_part() }
{ print >file }
