# A script tests plain functions. What it prints is its snapshot, and an `assert` must hold.
def lead(position, speed, frames):
    return position + speed * frames


assert lead(3.0, 0.0, 60) == 3.0
for frames in (0, 10, 60):
    print(frames, "frames on:", round(lead(3.0, 0.05, frames), 2))
