from collections import namedtuple

Point = namedtuple("Point", "x a_long_field_name")
point = Point(1, Point(2, [3]))
print("{0.a_long_field_name.a_long_field_name[0]}".format(point))
for template in "{0.a_missing_field_name}", "{0.a_long_field_name.another_missing_name}":
    try:
        template.format(point)
    except AttributeError as error:
        print(error)
