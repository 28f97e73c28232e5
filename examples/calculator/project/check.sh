# Tries each operation on its example: the expected answer, then the numbers.
sleep "${PACE:-1}"
for example in $(ls examples 2>/dev/null); do
  read -r expected numbers <"examples/$example"
  answer=$(sh "operations/$example" $numbers)
  [ "$answer" = "$expected" ] || { echo "$example $numbers: expected $expected, got $answer"; exit 1; }
done
