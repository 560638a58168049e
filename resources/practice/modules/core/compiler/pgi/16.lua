whatis("PGI compilers (simulated)")
