"""One short loop for each family of methods. They differ in which waiting node they take next."""
