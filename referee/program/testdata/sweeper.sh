#!/bin/sh
# An entry that fires at every cell in turn. Its ships start in column 1, on
# the five rows after the row that its argument names.
above=$1 shots=0 hits=0
while printf 'Your move: ' && read -r code && [ "$code" -lt 900 ]; do
	row=$(((1$code / 10) % 10 - above)) column=$((1$code % 10)) result=0
	case $row in 1) length=5 ;; 2) length=4 ;; 3) length=3 ;; 4 | 5) length=2 ;; *) length=0 ;; esac
	if [ "$column" -ge 1 ] && [ "$column" -le "$length" ]; then
		hits=$((hits + 1)) result=1
		[ $((damage$row += 1)) = "$length" ] && result=$length
		[ "$hits" = 16 ] && result=9
	fi
	echo "$result$((shots / 9 + 1))$((shots % 9 + 1))"
	shots=$((shots + 1))
done
