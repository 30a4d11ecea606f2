"""The R in which the tests run. truedeck itself installs none."""

from truedeck.system import toolchain


def real_r():
    return toolchain.conda("r", "r-base=4.5.3", "r-knitr=1.52", "r-rmarkdown=2.32", "r-lattice")
