"""Measure a demonstration as the back row sees it."""

# From the top of the heading to the end of the output; and the room that there is.
HEIGHTS = """slide => {
    const heading = slide.closest(".jp-Cell").previousElementSibling.querySelector("h2");
    const high = slide.getBoundingClientRect().bottom - heading.getBoundingClientRect().top;
    return [high, slide.closest(".jp-WindowedPanel-outer").clientHeight];
}"""
SCROLLS = """slide => [...slide.querySelectorAll(".nk-frame")].some(
    each => each.scrollHeight > each.clientHeight + 2 || each.scrollWidth > each.clientWidth + 2
)"""

# A picture in an <img> is copied into the page for a moment, since only there has its text a size.
TEXT_SIZES = """root => {
    const found = [];
    const read = (inside, shrunk) => {
        const texts = document.createTreeWalker(inside, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            const words = texts.currentNode.data.trim(), holder = texts.currentNode.parentElement;
            if (!words || !holder.checkVisibility()) continue;
            const scale = holder.getScreenCTM?.().a ?? 1;
            found.push([parseFloat(getComputedStyle(holder).fontSize) * scale * shrunk, words]);
        }
    };
    read(root, 1);
    for (const image of root.querySelectorAll("img")) {
        const [kind, data] = image.src.split(",");
        if (!kind.includes("svg")) { // test_lessons.py holds a chart's own text to 16 px
            found.push([16 * image.width / image.naturalWidth, image.alt]);
            continue;
        }
        const copy = document.body.appendChild(document.createElement("div"));
        copy.innerHTML = atob(data);
        const [a, b] = [image, copy.querySelector("svg")].map(each => each.getBoundingClientRect());
        read(copy, Math.min(a.width / b.width, a.height / b.height));
        copy.remove();
    }
    return found.sort((a, b) => a[0] - b[0]);
}"""


def suits_the_back_row(slide):
    """All of it is on one screen, with nothing to scroll to and no text under 16 px."""
    high, room = slide.evaluate(HEIGHTS)
    where = slide.inner_text()[:200]
    assert high <= room, f"{high:.0f} px is more than the {room} px of the screen: {where}"
    assert not slide.evaluate(SCROLLS), f"a picture is cut off: {where}"
    size, words = slide.evaluate(TEXT_SIZES)[0]
    assert round(size, 1) >= 16, f"{words!r} is {size:.1f} px: {where}"
