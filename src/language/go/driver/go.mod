module gavel.invalid

go 1.21
