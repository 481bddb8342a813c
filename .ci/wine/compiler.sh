# The Linux half of compiler.c: RESULT COMPILER ARGUMENT... It writes the status and the messages to RESULT.
result=$1 compiler=${2##*[\\/]}
shift 2
arguments=("${@//\\//}")
messages=$(env -i PATH=/usr/bin:/bin "x86_64-w64-mingw32-${compiler%.exe}" "${arguments[@]/Z:/}" 2>&1)
printf '%d\n%s\n' $? "$messages" >"$result.new"
/bin/mv "$result.new" "$result"
