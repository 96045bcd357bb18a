#!/bin/sh
# Usage: pack.sh VSIX VERSION, in this folder, with its packages installed.
# A .vsix is a zip of the folder `extension` and two small files that describe it.

set -eu
vsix=$1 version=$2
work=$vsix.parts
rm -rf "$vsix" "$work"
mkdir -p "$work/extension"

node_modules/.bin/esbuild extension.ts --bundle --minify --platform=node --target=node18 \
    --external:vscode --log-level=warning --outfile="$work/extension/extension.js"
sed "s/\"version\": \"0.0.0\"/\"version\": \"$version\"/" package.json >"$work/extension/package.json"
cp language.json "$work/extension"

# The bundle holds these packages' code, so their licences go with ours.
{
    cat ../../COPYING
    ${NPM:-npm} ls --omit=dev --all --parseable | sed 1d | while read -r package; do
        printf '\n---- %s\n\n' "${package##*/}"
        cat "$package"/[Ll][Ii][Cc][Ee][Nn]*
    done
} >"$work/extension/LICENSE.txt"

cd "$work"
cat >extension.vsixmanifest <<END
<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="macro1" Version="$version" Publisher="macro1"/>
    <DisplayName>PDP-1 Macro</DisplayName>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/></Assets>
</PackageManifest>
END
cat >'[Content_Types].xml' <<END
<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
END
zip -q -r -X -D "$vsix" .
cd ..
rm -rf "$work"
