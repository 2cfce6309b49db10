% Grammar rules for sequences, as in library(dcgs) of Scryer Prolog.
% Not autoloaded.

:- module(dcg_sequences, [seq//1, seqq//1, (...)//0]).

%!  seq(?List)// is nondet.
%!  seqq(?Lists)// is nondet.
%!  ...// is nondet.
%   The elements of a list; those of several lists; any elements.

seq([]) --> [].
seq([Item|Items]) --> [Item], seq(Items).

seqq([]) --> [].
seqq([List|Lists]) --> seq(List), seqq(Lists).

... --> [] | [_], ... .
