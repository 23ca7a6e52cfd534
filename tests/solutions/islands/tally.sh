#!/bin/sh
# Counts with the shell's tools. It skips two lines of header.
tail -n +3 | tr ' ' '\n' | grep -vx 0 | sort | uniq -c | sort -n | tail -n 1 | {
    read -r area number
    echo "$number $area"
}
