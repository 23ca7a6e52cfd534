#!/bin/sh
# Keeps the leader as it goes, and stops at the last cell without reading to the end.
exec awk 'BEGIN { RS = "[ \n]" }
    NR == 2 { rows = $1 }
    NR == 3 { left = rows * $1 }
    NR > 3 { left--; if ($1 && ++area[$1] > most) { most = area[$1]; best = $1 } }
    NR > 3 && left == 0 { exit }
    END { print "  " best "   " most "\n" }'
