"""Each left-out prediction's error against its measured time, as SVG."""

import math

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 760, 340, 60, 110, 14, 44
COLORS = {"A2/A3": "#2f7de1", "950": "#e8702a"}
DECADES = ["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"]
REACH = 1.0


def plot(rows):
    def x(us):
        return round(LEFT + math.log10(us) / 6.3 * (WIDTH - LEFT - RIGHT), 1)

    def y(error):
        return round(TOP + (REACH - min(error, REACH)) / (2 * REACH) * (HEIGHT - TOP - BOTTOM), 1)

    def text(at_x, at_y, words, anchor="middle"):
        return f'<text x="{at_x}" y="{at_y}" text-anchor="{anchor}">{words}</text>'

    def dot(at_x, at_y, color):
        return f'<circle cx="{at_x}" cy="{at_y}" r="3.5" fill="{color}" fill-opacity="0.7"/>'

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>']
    for band, shade in ((0.3, "#f1f3f6"), (0.15, "#e0e5ec")):
        parts.append(f'<path d="M{LEFT} {y(band)}H{WIDTH - RIGHT}V{y(-band)}H{LEFT}z" fill="{shade}"/>')
    axes = f"M{LEFT} {y(0)}H{WIDTH - RIGHT}M{LEFT} {TOP}V{y(-REACH)}H{WIDTH - RIGHT}"
    parts.append(f'<path d="{axes}" fill="none" stroke="#8a94a6"/>')
    parts += [text(LEFT - 6, y(error) + 4, f"{error:+.0%}", "end") for error in (-0.6, -0.3, -0.15, 0.15, 0.3, 0.6)]
    parts.append(text(LEFT - 6, y(REACH) + 4, f"≥ {REACH:.0%}", "end"))
    parts += [text(x(10**power), y(-REACH) + 16, label) for power, label in enumerate(DECADES)]
    parts.append(text(x(10**3), HEIGHT - 6, "measured time; a point above the line is predicted too slow"))
    parts += [
        dot(x(row.measured_us), y(row.error), COLORS["950" if "950" in row.platform else "A2/A3"]) for row in rows
    ]
    for index, (label, color) in enumerate(COLORS.items()):
        parts += [
            dot(WIDTH - RIGHT + 20, 60 + 22 * index, color),
            text(WIDTH - RIGHT + 30, 64 + 22 * index, label, "start"),
        ]
    font = 'font-family="sans-serif" font-size="12"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" {font}>'
    return "\n".join([head, *parts, "</svg>\n"])
