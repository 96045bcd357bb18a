# make check-player: the browser tests in macro1/web/tests, with their total in the form of tests/run.

cd macro1/web || exit 2
for file in tests/*"${ONLY:-}"*.test.js; do
    "${NODE:-node}" --test --test-reporter=spec "$file"
done 2>&1 | awk '
    $2 == "pass" { passed += $3 }
    $2 == "fail" || $2 == "cancelled" { failed += $3 }
    $2 == "tests" { files++ }
    { print }
    END { print passed + 0 " passed, " failed + !files " failed" }'
