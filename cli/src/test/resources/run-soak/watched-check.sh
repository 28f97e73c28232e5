# The check as the runners have it. It records the trees that pass.
[ ! -e build ] || echo 'a check started among the output of another program' >>"$SOAK/violations"
mkdir -p build && : >build/output

# The check of work on top of the person's mistake lasts until they have undone it. So the
# person never has to rewrite a landing, and the runner always has a stale result to discard.
for mistake in mistake.*; do
  while [ -e "$SOAK/$mistake" ] && git cat-file -e "HEAD^:$mistake" 2>/dev/null; do sleep 0.05; done
done

sh "${0%/*}/check.sh" && git diff --quiet HEAD && git rev-parse 'HEAD^{tree}' >>"$SOAK/checked"
