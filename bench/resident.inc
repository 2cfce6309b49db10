% The resident memory of this process, in bytes.
resident(Bytes) :-
    read_file_to_string('/proc/self/statm', Text, []),
    split_string(Text, " ", "", [_, Field|_]),
    number_string(Pages, Field),
    Bytes is Pages * 4096.
