#!/bin/sh
# Usage: deb.sh FOLDER VERSION
# Makes a Debian package, beside FOLDER, of the files installed in FOLDER/debian/macro1.
# Its maintainer is DEBFULLNAME at DEBEMAIL, or else git's user, or else the last commit's author.

set -eu
umask 022
version=$2
for tool in dpkg-deb dpkg-shlibdeps; do
    command -v $tool >/dev/null || {
        echo "make deb needs $tool, which Debian's package dpkg-dev brings." >&2
        exit 2
    }
done
name=${DEBFULLNAME:-$(git config user.name || git log -1 --format=%an 2>/dev/null || :)}
email=${DEBEMAIL:-$(git config user.email || git log -1 --format=%ae 2>/dev/null || :)}
if [ -z "$name" ] || [ -z "$email" ]; then
    echo "A package needs a maintainer: set DEBFULLNAME and DEBEMAIL." >&2
    exit 2
fi
architecture=$(dpkg --print-architecture)
package=macro1_${version}_$architecture.deb
beside=$(dirname "$1")
cd "$1"
root=debian/macro1

strip --remove-section=.comment --remove-section=.note $root/usr/bin/*
find $root/usr/share/man -type f -exec gzip -9n {} +
mv $root/usr/share/doc/macro1/COPYING $root/usr/share/doc/macro1/copyright
printf '\nThe licences of what the player bundles are in /usr/share/macro1/player-notices.txt.\n' \
    >>$root/usr/share/doc/macro1/copyright
gzip -9n >$root/usr/share/doc/macro1/changelog.gz <<END
macro1 ($version) unstable; urgency=medium

  * The manual page macro1-changes(7) tells what to do on upgrading.

 -- $name <$email>  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END
mkdir -p $root/usr/share/lintian/overrides
cat >$root/usr/share/lintian/overrides/macro1 <<END
# The page is no document: macro1-play reads it. Its notices stay beside it.
macro1: package-contains-documentation-outside-usr-share-doc [usr/share/macro1/player*]
END
size=$(du -sk $root | cut -f 1)

mkdir $root/DEBIAN
printf 'Source: macro1\n\nPackage: macro1\nArchitecture: any\n' >debian/control
depends=$(dpkg-shlibdeps -O $root/usr/bin/*)
cat >$root/DEBIAN/control <<END
Package: macro1
Version: $version
Architecture: $architecture
Maintainer: $name <$email>
Installed-Size: $size
Depends: ${depends#*=}
Recommends: libedit2
Suggests: simh, xdg-utils
Section: devel
Priority: optional
Description: toolchain for the DEC PDP-1
 An assembler for the Macro language, with a linker for patches, a simulator
 that needs no window, a disassembler, tools to compare and convert tapes, a
 language server, and a web page in which to play a program.
END
(cd $root && find usr -type f | sort | xargs md5sum >DEBIAN/md5sums)

# Debian's simh brings the older assembler, under the same name as ours. While this package is
# installed, that one is macro1.simh.
# diversion_script NAME WHEN ACTION
diversion_script() {
    cat >"$root/DEBIAN/$1" <<END
#!/bin/sh
set -e
case "\$1" in $2)
    dpkg-divert --package macro1 --$3 --rename --divert /usr/bin/macro1.simh /usr/bin/macro1
    dpkg-divert --package macro1 --$3 --rename \\
        --divert /usr/share/man/man1/macro1.simh.1.gz /usr/share/man/man1/macro1.1.gz
esac
END
    chmod 755 "$root/DEBIAN/$1"
}
diversion_script preinst 'install | upgrade' add
diversion_script postrm 'remove | abort-install | disappear' remove

dpkg-deb --root-owner-group --build $root "../$package" >/dev/null
echo "The package is $beside/$package"
