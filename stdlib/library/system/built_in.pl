% Stands in for the libraries of other systems whose predicates need no loading here.

:- module('$built_in', []).
