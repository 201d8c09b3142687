-- It is read before the migrations too, so it names no column.
SELECT * FROM esclusa.installation
