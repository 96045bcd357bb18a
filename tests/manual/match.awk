# Succeeds if the second file reads as the first shows it, where a line "..." stands for any lines.
# A page cannot show spaces at the end of a line or empty lines at the end, so those do not count.

{ sub(/[ \t]+$/, "") }
FILENAME == ARGV[1] { shown[FNR] = $0; if ($0 != "") shown_count = FNR; next }
{ found[FNR] = $0; if ($0 != "") found_count = FNR }

END {
    s = f = 1
    while (f <= found_count) {
        if (s <= shown_count && shown[s] ~ /^ *\.\.\.$/) {
            after_gap = ++s
            gap_end = f
        } else if (s <= shown_count && shown[s] "" == found[f] "") {
            s++
            f++
        } else if (after_gap) {
            s = after_gap
            f = ++gap_end
        } else {
            exit 1
        }
    }
    while (s <= shown_count && shown[s] ~ /^ *\.\.\.$/) s++
    exit s <= shown_count
}
