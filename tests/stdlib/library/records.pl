:- use_module(library(record)).
:- include(transcript).

:- record point(x:integer = 0, y:integer = 0, label), box(contents).

query(default_point(P)).
query(make_point([y(2)], P)).
query(make_point([z(1), x(1)], P, Rest)).
query(make_point([z(1)], P)).
query(make_point([x(a)], P)).
query(point_x(point(1, 2, 3), X)).
query(point_data(Name, point(1, 2, 3), Value)).
query(is_point(point(1, 2, a))).
query(is_point(point(a, 2, a))).
query(set_x_of_point(5, point(1, 2, 3), P)).
query((default_point(P), set_y_of_point(9, P))).
query(set_point_field(label(a), point(1, 2, 3), P)).
query(box_contents(box(1), X)).
