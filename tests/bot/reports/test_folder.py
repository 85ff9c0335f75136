import json

from exabot.reports import writer
from tests.support.reports import Script, recording


def test_old_reports_go_but_nothing_of_the_users(log_folder):
    log_folder.mkdir(parents=True)
    theirs = {log_folder / name for name in ("run.zip", "failed-run-keep.zip", "stuck-1.txt")}
    for path in theirs:
        path.write_text("mine")
    with recording(Script()) as run:
        saved = [run.save_last_seconds() for _ in range(writer.MOST_REPORTS + 3)]
    left = set(log_folder.iterdir())
    assert theirs | {saved[-1]} <= left
    assert len(left - theirs) == writer.MOST_REPORTS


def test_the_log_keeps_the_latest_runs(log_folder, monkeypatch):
    monkeypatch.setattr(writer, "MOST_LOG_BYTES", 200)
    for wins in range(50):
        writer.log_run({"wins": wins})
    newer, older = (path.read_text() for path in sorted(log_folder.iterdir()))
    kept = [json.loads(line)["wins"] for line in (older + newer).splitlines()]
    assert kept == list(range(50 - len(kept), 50))
    assert 200 * 0.7 < len(older + newer) <= 2 * 200


def test_a_log_that_cannot_be_written_is_left_alone(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("mine")
    monkeypatch.setenv("EXABOT_LOG_DIR", str(tmp_path / "file"))
    writer.log_run({"wins": 1})
    assert (tmp_path / "file").read_text() == "mine"
