"""The figures that the two studies print, as text: with their own decimals, and their misprints."""

PCA_CITATION = (
    'Aung Nway Oo, "Comparative Study of Principal Component Analysis (PCA) based On Decision Tree '
    'Algorithms", International Journal of Advances in Scientific Research and Engineering 4(6), 2018, '
    "doi:10.31695/IJASRE.2018.32767."
)
RMPOD_CITATION = (
    'Mohammed Moulana and Mohammed Ali Hussain, "An Optimized Decision Trees Approach for Knowledge '
    'Discovery Using Orthogonal Radom [sic] Matrix Projection with Outlier Detection".'
)


def _by_row_and_column(table: str) -> dict[str, dict[str, str]]:
    (_, *columns), *rows = map(str.split, table.strip().splitlines())
    return {name: dict(zip(columns, cells, strict=True)) for name, *cells in rows}


# Tables 1 to 8, a column for each method. The study calls the classes b and g "Bad" and "Good".
PCA = _by_row_and_column("""
metric           J48  SimpleCart  RandomForest  PCA-J48  PCA-SimpleCart  PCA-RandomForest
accuracy     84.8739     84.0336       91.5966  88.2353         89.0756           94.1176
tp_rate:b      0.774       0.792         0.868    0.849           0.849             0.925
fp_rate:b      0.091       0.121         0.045    0.091           0.076             0.045
precision:b    0.872       0.840         0.939    0.882           0.900             0.942
recall:b       0.774       0.792         0.868    0.849           0.849             0.925
tp_rate:g      0.909       0.879         0.955    0.909           0.924             0.955
fp_rate:g      0.226       0.208         0.132    0.151           0.151             0.075
precision:g    0.833       0.841         0.900    0.882           0.884             0.940
recall:g       0.909       0.879         0.955    0.909           0.924             0.955
""")

# Table 3. The study calls the first four methods C4.5, REP, CART and NB Tree.
RMPOD_ACCURACY = _by_row_and_column("""
dataset           J48  REPTree  SimpleCart  NBTree  RMPOD-sparse  RMPOD-Gaussian
anneal.ORIG     92.35    91.89       93.36   97.13         98.47           91.54
balance-scale   77.82    78.54       78.73   75.96         95.79           96.67
breast-cancer   74.28    69.35       70.22   70.99         91.53           98.86
breast-w        95.01    94.77       94.74   96.37         99.07          100.00
colic           85.16    84.94       85.37   81.11         96.14            99.4
credit-a        85.57    84.75       84.99   85.42         96.59           96.63
credit-g        71.25    72.02       73.43   74.64         94.92           99.86
diabetes        74.49    74.46       74.56   74.96         98.52           95.81
glass           67.63    65.54       71.26   69.84         80.06           80.76
heart-c         76.94    77.02       78.68   80.03         98.04           97.52
heart-h         80.22    78.56       79.02   81.50         98.54           97.92
heart-statlog   78.15    76.15       78.07   80.93         94.03           97.49
hepatitis       79.22    78.62       77.10   81.30         84.45          100.00
ionosphere      89.74    89.46       88.87   90.03         96.94           85.62
iris            94.73    93.87       94.20   93.47        100.00           93.95
labor           78.60    78.27       80.03   91.63         90.13           73.87
lymph           75.84    75.33       77.21   81.90         85.32           96.79
mushroom       100.00    99.98       99.95  100.00         98.59           97.34
primary-tumor   41.39    38.71       41.42   47.50         78.75           63.01
sonar           73.61    72.69       70.72   77.11         75.21           86.93
vehicle         72.28    70.18       69.91   70.98         82.56           80.07
vowel           80.20    66.67       79.61   92.35         83.19           78.42
waveform-5000   75.25    76.57       76.65   79.84         91.05           91.11
zoo             92.61    40.61       40.61   94.73         90.59           82.32
""")

# Table 4.
RMPOD_TREE_SIZE = _by_row_and_column("""
dataset           J48  REPTree  SimpleCart  NBTree  RMPOD-sparse  RMPOD-Gaussian
anneal.ORIG     68.64    63.53       93.22   32.93         49.86          101.56
balance-scale   82.20    42.36       55.28   17.38         55.12           22.62
breast-cancer   12.78    30.70        7.16   11.90         26.32            3.00
breast-w        23.46    13.76       15.90    5.68         12.72            8.62
colic            8.80    15.19        6.42   24.27         16.70            5.00
credit-a        32.82    22.03        6.54   17.90         28.32           13.32
credit-g       126.85    76.81       24.46   12.07         41.12            5.00
diabetes        43.40    30.98       17.36    5.18         13.08           26.30
glass           46.16    19.70       21.16    10.0         31.58           32.94
heart-c         42.52    18.39       13.82   14.58         14.94            6.58
heart-h         10.53    13.63       13.42   10.61         14.86            7.02
heart-statlog   34.64    14.78       15.36    9.62         25.58            6.94
hepatitis       17.66     5.64        6.04   11.56         19.96            1.00
ionosphere      26.74     8.76        8.42   16.20         18.28           28.04
iris             8.28     5.84        7.40    4.38          5.00            8.72
labor            6.92     6.15        9.32    4.46          6.96           10.52
lymph           28.00    11.46       13.92   10.24         18.26            6.60
mushroom        29.94    37.54       13.24   27.55        219.70          213.24
primary-tumor   81.51    33.50       29.04    8.79         47.82           73.42
sonar           27.90    10.20       10.50   13.74         26.54           25.82
vehicle         138.0    58.52        92.5   57.70        118.20          122.02
vowel          209.81   254.36      171.74   70.10        203.28          215.54
waveform-5000  591.94   167.24       98.32   94.48        309.98          313.06
zoo             15.70     1.00        1.00    8.34         13.72           19.66
""")
