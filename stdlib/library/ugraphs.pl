% Directed graphs, as sorted lists of Vertex-Neighbours pairs.

:- module(ugraphs,
          [ vertices_edges_to_ugraph/3, vertices/2, edges/2, add_vertices/3, del_vertices/3,
            add_edges/3, del_edges/3, neighbours/3, neighbors/3, transpose_ugraph/2, complement/2,
            compose/3, ugraph_union/3, reachable/3, transitive_closure/2, top_sort/2,
            ugraph_layers/2, connect_ugraph/3
          ]).

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%   Makes a graph from From-To edges. Vertices need list only those without an edge.

vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys_values(Sorted, Froms, Tos),
    ord_union([Vertices, Froms, Tos], All),
    group_pairs_by_key(Sorted, Groups),
    fill_in(All, Groups, Graph).

fill_in([], _, []).
fill_in([Vertex|Vertices], Groups, [Vertex-Neighbours|Graph]) :-
    (   Groups = [From-Tos|Rest],
        From == Vertex
    ->  Neighbours = Tos
    ;   Neighbours = [],
        Rest = Groups
    ),
    fill_in(Vertices, Rest, Graph).

%!  vertices(+Graph, -Vertices) is det.
%!  edges(+Graph, -Edges) is det.
%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%   The parts of a graph, as ordered sets.

vertices(Graph, Vertices) :-
    pairs_keys(Graph, Vertices).

edges(Graph, Edges) :-
    foldl(edges_from, Graph, Edges, []).

edges_from(From-Tos, Edges, Rest) :-
    foldl(edge(From), Tos, Edges, Rest).

edge(From, To, [From-To|Rest], Rest).

neighbours(Vertex, [From-Tos|Graph], Neighbours) :-
    (   From == Vertex
    ->  Neighbours = Tos
    ;   neighbours(Vertex, Graph, Neighbours)
    ).

neighbors(Vertex, Graph, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%!  add_vertices(+Graph0, +Vertices, -Graph) is det.
%!  del_vertices(+Graph0, +Vertices, -Graph) is det.
%!  add_edges(+Graph0, +Edges, -Graph) is det.
%!  del_edges(+Graph0, +Edges, -Graph) is det.
%   Change a graph. A vertex takes its edges with it.

add_vertices(Graph0, Vertices, Graph) :-
    vertices_edges_to_ugraph(Vertices, [], Extra),
    ugraph_union(Graph0, Extra, Graph).

del_vertices(Graph0, Vertices, Graph) :-
    sort(Vertices, Unwanted),
    convlist(without(Unwanted), Graph0, Graph).

without(Unwanted, Vertex-Tos0, Vertex-Tos) :-
    \+ ord_memberchk(Vertex, Unwanted),
    ord_subtract(Tos0, Unwanted, Tos).

add_edges(Graph0, Edges, Graph) :-
    vertices_edges_to_ugraph([], Edges, Extra),
    ugraph_union(Graph0, Extra, Graph).

del_edges(Graph0, Edges, Graph) :-
    vertices(Graph0, Vertices),
    edges(Graph0, Edges0),
    sort(Edges, Unwanted),
    ord_subtract(Edges0, Unwanted, Kept),
    vertices_edges_to_ugraph(Vertices, Kept, Graph).

%!  ugraph_union(+Graph1, +Graph2, -Graph) is det.
%!  compose(+Graph1, +Graph2, -Graph) is det.
%   Graph has the edges of both; it has one for each step in Graph1 followed by a step in Graph2.

ugraph_union(Graph1, Graph2, Graph) :-
    append(Graph1, Graph2, Both),
    keysort(Both, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(unite, Groups, Graph).

unite(Vertex-Sets, Vertex-Union) :-
    ord_union(Sets, Union).

compose(Graph1, Graph2, Graph) :-
    vertices(Graph2, Vertices),
    add_vertices(Graph1, Vertices, Starts),
    ord_list_to_assoc(Graph2, Map),
    maplist(two_steps(Map), Starts, Graph).

two_steps(Map, Vertex-Middles, Vertex-Ends) :-
    convlist(successors(Map), Middles, Sets),
    ord_union(Sets, Ends).

successors(Map, Vertex, Tos) :-
    get_assoc(Vertex, Map, Tos).

%!  transpose_ugraph(+Graph, -Transposed) is det.
%!  complement(+Graph, -Complement) is det.
%   Reverses the edges; joins the distinct vertices that are not joined.

transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Reversed),
    vertices_edges_to_ugraph(Vertices, Reversed, Transposed).

complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(strangers(Vertices), Graph, Complement).

strangers(Vertices, Vertex-Tos, Vertex-Others) :-
    ord_add_element(Tos, Vertex, Known),
    ord_subtract(Vertices, Known, Others).

%!  reachable(+Vertex, +Graph, -Vertices) is semidet.
%!  transitive_closure(+Graph, -Closure) is det.
%   The vertices at the end of a path from Vertex, itself included; an edge for every path.

reachable(Vertex, Graph, Vertices) :-
    ord_list_to_assoc(Graph, Map),
    reach(Map, [Vertex], Vertices).

transitive_closure(Graph, Closure) :-
    ord_list_to_assoc(Graph, Map),
    pairs_keys_values(Graph, Vertices, Steps),
    maplist(reach(Map), Steps, Reached),
    pairs_keys_values(Closure, Vertices, Reached).

reach(Map, Starts, Vertices) :-
    empty_assoc(Empty),
    foldl(visit(Map), Starts, Empty, Seen),
    assoc_to_keys(Seen, Vertices).

visit(Map, Vertex, Seen0, Seen) :-
    (   get_assoc(Vertex, Seen0, _)
    ->  Seen = Seen0
    ;   put_assoc(Vertex, Seen0, true, Seen1),
        get_assoc(Vertex, Map, Tos),
        foldl(visit(Map), Tos, Seen1, Seen)
    ).

%!  top_sort(+Graph, -Vertices) is semidet.
%!  ugraph_layers(+Graph, -Layers) is semidet.
%   Orders the vertices so that every edge leads forward, to a later layer. They fail on a cycle.

top_sort(Graph, Vertices) :-
    count_arrivals(Graph, Map, Sources),
    unstack(Sources, Map, Order),
    same_length(Graph, Order),
    Vertices = Order.

ugraph_layers(Graph, Layers) :-
    count_arrivals(Graph, Map, Sources),
    layers(Sources, Map, Found),
    append(Found, Order),
    same_length(Graph, Order),
    Layers = Found.

% Map gives each vertex node(Count, Successors), with the count of edges that have yet to arrive.
count_arrivals(Graph, Map, Sources) :-
    transpose_ugraph(Graph, Transposed),
    maplist(waiting, Graph, Transposed, Nodes),
    ord_list_to_assoc(Nodes, Map),
    convlist(source, Transposed, Sources).

unstack([], _, []).
unstack([Vertex|Stack0], Map, [Vertex|Order]) :-
    leave(Map, Vertex, Freed, []),
    foldl(push, Freed, Stack0, Stack),
    unstack(Stack, Map, Order).

push(Vertex, Stack, [Vertex|Stack]).

waiting(Vertex-Tos, Vertex-Froms, Vertex-node(Count, Tos)) :-
    length(Froms, Count).

source(Vertex-[], Vertex).

layers([], _, []).
layers([Vertex|Vertices], Map, [[Vertex|Vertices]|Layers]) :-
    foldl(leave(Map), [Vertex|Vertices], Next, []),
    layers(Next, Map, Layers).

leave(Map, Vertex, Freed, Rest) :-
    get_assoc(Vertex, Map, node(_, Tos)),
    foldl(count_down(Map), Tos, Freed, Rest).

count_down(Map, Vertex, Freed, Rest) :-
    get_assoc(Vertex, Map, Node),
    arg(1, Node, Count0),
    Count is Count0 - 1,
    setarg(1, Node, Count),
    (   Count =:= 0
    ->  Freed = [Vertex|Rest]
    ;   Freed = Rest
    ).

%!  connect_ugraph(+Graph0, -Start, -Graph) is det.
%   Adds a first vertex Start, with an edge to every other.

connect_ugraph([], 0, []).
connect_ugraph([First-Tos|Rest], Start, [Start-Vertices, First-Tos|Rest]) :-
    vertices([First-Tos|Rest], Vertices),
    (   number(First)
    ->  Start is First - 1
    ;   Start = -1
    ).
