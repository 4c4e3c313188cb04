drive = "forward
path = "C:\dir\"
a = 'don't'
b = "\x4 \u12 \U00110000 \N"
c = "a\d"
d = """never
closed
