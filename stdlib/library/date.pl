% Dates.

:- module(date, [format_time/3, date_time_stamp/2, date/1, day_of_the_week/2]).

%!  format_time(+Output, +Format, +Time) is det.
%   Writes a time stamp or a date with the directives of strftime, and `%3f` for a fraction of a
%   second. Output is a stream, or a sink of format/3 such as `atom(A)`.

format_time(Output, Format, Time) :-
    (   compound(Time)
    ->  date_time_stamp(Time, Stamp),
        parts(Time, _, Zone)
    ;   Stamp = Time,
        Zone = local
    ),
    '$time_text'(Format, Stamp, Zone, Text),
    format(Output, '~w', [Text]).

%!  date_time_stamp(+Date, -Stamp) is det.
%   The inverse of stamp_date_time/3. Date may be `date(Year, Month, Day)`, for local midnight.
%   Fields out of range carry over.

date_time_stamp(Date, Stamp) :-
    parts(Date, time(Year, Month, Day, Seconds), Zone),
    days_since_1970(Year, Month, Day, Days),
    Clock is Days * 86400.0 + Seconds,
    (   Zone == local
    ->  local_offset(Clock, Guess),
        local_offset(Clock + Guess, Offset)
    ;   Offset = Zone
    ),
    Stamp is Clock + Offset.

local_offset(Time, Offset) :-
    Stamp is Time,
    stamp_date_time(Stamp, Date, local),
    arg(7, Date, Offset).

parts(date(Year, Month, Day), Time, Zone) =>
    Time = time(Year, Month, Day, 0),
    Zone = local.
parts(date(Year, Month, Day, Hour, Minute, Second, Offset, Name, _), Time, Zone) =>
    Time = time(Year, Month, Day, 3600 * Hour + 60 * Minute + Second),
    (   integer(Offset)
    ->  Zone = Offset
    ;   Name == 'UTC'
    ->  Zone = 0
    ;   Zone = local
    ).
parts(Date, _, _) =>
    must_be(nonvar, Date),
    type_error(date, Date).

% It counts years from March, so that a leap day ends its year.
days_since_1970(Year, Month, Day, Days) :-
    Months is 12 * Year + Month - 3,
    Years is Months div 12,
    Days is 365 * Years + Years div 4 - Years div 100 + Years div 400
          + (153 * (Months mod 12) + 2) // 5 + Day - 719469.

%!  date(-Today) is det.
%!  day_of_the_week(+Date, -Weekday) is det.
%   Today as `date(Year, Month, Day)`; the weekday of such a date, from 1 for Monday.

date(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

day_of_the_week(date(Year, Month, Day), Weekday) :-
    days_since_1970(Year, Month, Day, Days),
    Weekday is (Days + 3) mod 7 + 1.
