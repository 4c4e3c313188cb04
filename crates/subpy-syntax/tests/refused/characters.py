print（x）
if True：
　　print("（文字列の中は良い）")
x ＝ １２
ｉｆ x:
    y = [1、2]
drive = “forward”
name = 「たろう」
＃ コメント
y = a ? b : c
z = 3 × 4
w = 1 + \ 
    2
v = 1
