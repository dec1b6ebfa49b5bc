"""Unmodified programs: find the search, drive the program, learn its game and judge it.

1. `finding` reads the source for a search: a cycle of functions that loops over calls to itself.
2. `driving` runs the program on generated input, and `watching` keeps each call of the search with
   all that it can reach. If nothing makes that call, one is built from the program's own
   constructors. tkinter, turtle, curses, plots and sound are stand-ins, and threads run inline.
3. `learning` runs the search's code with its recursive calls answered. Those calls are the moves.
   Made-up scores show whether it takes the most, the least or an average.
4. `judging` solves small trees by the program's own code, with no pruning and no table. The real
   search must agree. It plays on past the depth limit to reach endings, and shortens a large search
   two plies at a time. A known game is recognised by what its moves do to the board.
5. Each cause is tested by taking it away, and `explaining` finds the line from a trace. The fault
   must then appear again in a fresh process.
"""
