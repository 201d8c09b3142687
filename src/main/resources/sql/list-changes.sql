SELECT * FROM esclusa.change WHERE id <= $1 ORDER BY id DESC LIMIT $2
