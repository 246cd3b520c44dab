-- So that the migrations which both databases share can name one type.
create domain blob as bytea;
