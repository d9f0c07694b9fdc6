import socket
import sys
from pathlib import Path

import pytest

from glassbook.cli import main
from glassbook.course import PACKAGED_FOLDER, find_course
from tests.courses import make_course
from tests.installs import fetch, previewing, wait_until

LESSON = "# Sums\n\n```python example=sum\nprint({})\n```\n"


def test_a_course_is_found_from_any_folder_inside_it(tmp_path):
    course = make_course(tmp_path / "course", {})
    assert find_course(course.docs_dir / "lessons").folder == course.folder
    assert find_course(tmp_path).folder == PACKAGED_FOLDER


@pytest.mark.parametrize(
    ("files", "target", "message"),
    [
        ({"lessons/a.md": LESSON.format("1 / 0")}, "site", "docs/lessons/a.md:4: .*ZeroDivision"),
        ({"lessons/a.md": "# A\n\n$x^$"}, "site", "docs/lessons/a.md:3: This maths"),
        ({"../mkdocs.yml": "nav: ["}, "site", "configuration file"),
        ({}, "docs/site", "inside docs/"),
    ],
)
def test_a_build_that_fails_says_why_and_writes_nothing(
    tmp_path, monkeypatch, files, target, message
):
    monkeypatch.chdir(make_course(tmp_path, files).folder)
    with pytest.raises(SystemExit, match=message):
        main(["build", target])
    assert not (tmp_path / target).exists()


def test_a_missing_picture_has_its_file_and_line(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(make_course(tmp_path, {"lessons/a.md": "# A\n\n![A cat](cat.png)"}).folder)
    with pytest.raises(SystemExit, match="strict mode"):
        main(["build", "site"])
    assert "docs/lessons/a.md:3: This has a link 'cat.png'" in caplog.text
    assert not (tmp_path / "site").exists()


def test_new_leaves_an_earlier_copy_alone(tmp_path):
    (tmp_path / "mkdocs.yml").write_text("mine")
    with pytest.raises(SystemExit, match=r"would replace .*mkdocs\.yml"):
        main(["new", str(tmp_path)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_serve_outlives_mistakes_and_rebuilds_on_each_save(tmp_path):
    course = make_course(tmp_path, {"lessons/a.md": LESSON.format("oops")})
    lesson, log = course.docs_dir / "lessons/a.md", tmp_path / "log"
    with previewing(Path(sys.executable).with_name("glassml"), tmp_path, log) as url:
        address = f"{url}lessons/a/"
        wait_until(lambda: "docs/lessons/a.md:4" in fetch(address))
        lesson.write_text(LESSON.format("1111 * 1111"))
        wait_until(lambda: "1234321" in fetch(address))
        lesson.write_text(LESSON.format("1 / 0"))
        wait_until(lambda: "ZeroDivisionError" in log.read_text())
        assert "1234321" in fetch(address)


def test_serve_names_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="in use"):
        main(["serve", f"--port={taken.getsockname()[1]}"])


def test_settings_in_mkdocs_other_spellings_are_kept_or_made_to_fit(tmp_path, monkeypatch):
    settings = (
        "site_name: Mine\ntheme: {name: material}\nnav:\nuse_directory_urls: false\n"
        "markdown_extensions: [footnotes, {toc: {permalink: HERE}}]\n"
    )
    files = {"../mkdocs.yml": settings, "lessons/a.md": "# A\n\nB[^1]\n\n[^1]: C\n"}
    monkeypatch.chdir(make_course(tmp_path, files).folder)
    main(["build", "site"])
    page = (tmp_path / "site/lessons/a/index.html").read_text(encoding="utf-8")
    assert 'class="footnote"' in page and ">HERE<" in page
