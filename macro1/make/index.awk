# Writes the manual's table of contents, in mdoc, from the name and summary of each page.

BEGIN {
    heading[1] = "PROGRAMS"
    heading[5] = "LANGUAGES AND FORMATS"
    heading[7] = "GUIDES AND REFERENCE"
}

NR == 1 {
    print
    print ".Dt MANUAL 7\n.Os\n.Sh NAME\n.Nm manual\n.Nd the pages of macro1, the PDP-1 Macro toolchain"
    print ".Pp\nTo write a first program, begin with\n.Xr macro1-tutorial 7 ."
}

$1 == ".Dt" {
    if ($3 != section) {
        if (section)
            print ".El"
        section = $3
        print ".Sh " heading[section] "\n.Bl -tag -width macro1-measurements(7)"
    }
    print ".It Xr " tolower($2) " " section
}

sub(/^\.Nd /, "")

END { print ".El" }
