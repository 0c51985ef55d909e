#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh [SECONDS]. Fuzzes the parsers side by side, under ASan and UBSan.
# Needs clang-19 and libclang-rt-19-dev. Findings and logs go to build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/../.."

cmake -G Ninja -B build-fuzz -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Fuzz -DSIDEQUEST_FUZZ=ON \
    -DCMAKE_CXX_FLAGS="-O1 -pthread -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
cmake --build build-fuzz --target sidequest-fuzz
cd build-fuzz

mkdir -p corpus/{events,frontmatter}
mapfile -t agents < <(sed -n 's/^AGENT(\(.*\))/\1/p' ../src/agents/agents.def)
for agent in "${agents[@]}"; do
    mkdir -p "corpus/$agent"
    for file in ../tests/data/"$agent"/*.jsonl; do
        awk 'length < 2500' "$file" | split --lines 12 - "corpus/$agent/$(basename "$file")."
    done
done
printf ': hi\r\nevent: ping\r\ndata: {}\r\n\r\ndata: a\ndata: b\n\n' >corpus/events/seed
cp ../tests/data/home-0.1/{handoffs,journal/*}/*.md corpus/frontmatter/ 2>/dev/null || true

fuzzers=()
for corpus in corpus/*; do
    target=$(basename "$corpus")
    FUZZ_TARGET=$target bin/sidequest-fuzz -max_total_time="${1:-600}" -max_len=12000 -detect_leaks=0 \
        -artifact_prefix="$target-" "$corpus" >"$target.log" 2>&1 &
    fuzzers+=($!)
done
status=0
for fuzzer in "${fuzzers[@]}"; do wait "$fuzzer" || status=1; done
tail -n 1 ./*.log
exit "$status"
