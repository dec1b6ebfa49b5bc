"""After a failure, looks for a small edit with which the whole check passes.

Edits are tried in one file at a time, nearest the faulty line first. The edited copy must be held
to the same contract, and every part that was judged must still be judged. Where a program's rules
are not judged, code outside its search gets no more than a copy or an undo, since a changed game
would pass too. For the same reason its leaves are left alone, unless they are blamed.
"""
