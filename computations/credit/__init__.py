"""The statistics that the scripts share: the customers, the classifiers fitted to them, and their measures."""
