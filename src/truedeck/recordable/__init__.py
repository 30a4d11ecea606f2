"""From the objects of numpy, pandas, statsmodels and matplotlib to what is stored, with no need of any of them."""
