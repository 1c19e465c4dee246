# Runs the command $1 and reports its end on standard error, after the word $2. This shell leads a process group of its own,
# all of which it kills when it is told to end, or when the process that started it has gone.
trap 'kill -s KILL 0' TERM HUP
(while kill -0 "$PPID"; do sleep 1; done; kill -s KILL 0) </dev/null >/dev/null 2>&1 &
exec 3<&0
sh -c "$1" <&3 3<&- &
command=$!
exec >/dev/null 3<&-
wait "$command" 2>/dev/null
status=$?
# What the command left in the pipe would otherwise be lost without a sign.
unread=0
if [ "$status" = 0 ]; then unread=$(head -c 1 | wc -c); fi
echo "$2 $status $unread" >&2
# Both outputs now end when the last process that can write to them does.
exec 2>/dev/null
wait
