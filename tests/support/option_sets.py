"""Every option of every learner, alone and in a few combinations."""

OPTION_SETS = {
    "J48": [
        "", "-U", "-O", "-S", "-B", "-J", "-A", "-L", "-doNotMakeSplitPointActualValue", "-C 0.1", "-C 0.45",
        "-M 0", "-M 1", "-M 30", "-U -O -M 1 -A", "-B -J -C 0.05", "-R", "-R -N 5 -Q 7 -B",
    ],
    "SimpleCart": ["", "-U", "-A", "-H -U", "-M 5", "-M 0.5 -U", "-N 3", "-S 7", "-C 0.7"],
    "RandomTree": [
        "", "-K 1", "-K 99", "-M 3.5", "-V 0.1", "-S -9", "-depth 3", "-B", "-N 3", "-U", "-N 2 -U -B",
        "-num-decimal-places 5",
    ],
    "RandomForest": [
        "", "-I 5 -P 60", "-I 5 -O", "-I 5 -print", "-I 5 -attribute-importance", "-I 5 -num-slots 2",
        "-I 5 -K 2 -M 2.0 -V 0.05", "-I 5 -S 2147483646", "-I 5 -depth 4 -B", "-I 5 -N 3",
        "-I 3 -U -O -print -attribute-importance -num-decimal-places 4",
    ],
    "REPTree": [
        "", "-P", "-M 0 -P", "-M 1", "-M 9", "-V 0.1", "-N 2", "-N 5 -S 7 -P", "-L 0", "-L 2", "-I 1.0",
        "-I 0.7 -R -P", "-num-decimal-places 5",
    ],
    "NBTree": [""],
}  # fmt: skip
