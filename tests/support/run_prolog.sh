# run_prolog.sh ENTAIL MODE GOAL FILE [EXPECTED_OUTPUT]
set -euo pipefail

command=("$1" -g "$3" -t halt "$4")
[[ $2 == default ]] || command+=("--$2")
[[ -n ${5-} ]] || exec "${command[@]}" </dev/null

# A program may be meant to hold a faulty clause, which makes the status 1.
{ "${command[@]}" </dev/null || (($? == 1)); } | diff --unified "$5" -
