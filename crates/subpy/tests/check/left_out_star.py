from turtle import *

forward(10)
