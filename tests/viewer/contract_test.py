"""What scripts may rely on from ettin-viewer: its flags, output and exit codes."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
import unittest.mock
from pathlib import Path
from typing import Any

WALL = str(Path(__file__).with_name("wall.gltf"))
FACING_THE_WALL = (WALL, "--eye", "0,0,12", "--target=0,0,0")
DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")


class Contract(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        os.environ.pop("SDL_VIDEODRIVER", None)

    def run_viewer(self, *arguments: str, code: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [os.environ["ETTIN_VIEWER"], "--size=96x54", *arguments],
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if name not in DISPLAYS},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def stats(self, *arguments: str) -> Any:
        (line,) = self.run_viewer("--stats", *arguments).stdout.splitlines()
        return json.loads(line)

    def picture(self, *arguments: str) -> bytes:
        self.run_viewer("--screenshot", "out.png", *arguments)
        return (self.folder / "out.png").read_bytes()

    def test_stats_describe_the_file_and_the_last_frame(self) -> None:
        stats = self.stats(*FACING_THE_WALL)
        for timing in ("load_ms", "update_ms", "cull_ms", "render_ms"):
            self.assertGreaterEqual(stats.pop(timing), 0)
        self.assertIn(stats.pop("occluders"), (1, 2, 3))
        self.assertEqual(
            stats,
            {
                "manager": "quadtree",
                "nodes": 4,
                "entities": 3,
                "triangles": 6,
                "bounds": [[-4, -4, -4], [7, 4, 0]],
                "visible": 2,
                "draws": 1,
                "visible_triangles": 4,
            },
        )

    def test_the_manager_and_occlusion_can_be_chosen(self) -> None:
        stats = self.stats(*FACING_THE_WALL, "--no-occlusion", "--manager", "OctreeSceneManager")
        self.assertEqual((stats["manager"], stats["visible"]), ("octree", 3))

    def test_time_holds_animation_and_frames_advance_it(self) -> None:
        self.assertEqual(self.stats(WALL, "--time", "3.5", "--frames", "5")["bounds"][1][1], 4.5)
        self.assertEqual(self.picture(WALL, "--frames=16"), self.picture(WALL, "--time=0.25"))

    def test_the_same_arguments_give_the_same_picture(self) -> None:
        first = self.picture("--sample", "views", "--time", "2")
        self.assertEqual(struct.unpack(">4x4s8xII", first[:24]), (b"\r\n\x1a\n", 96, 54))
        self.assertEqual(first, self.picture("--sample", "views", "--time", "2"))
        self.assertNotEqual(first, self.picture("--sample", "views", "--time", "3"))
        self.assertEqual(first, self.picture("--sample=views", "--time=2", "--threads=2"))
        self.assertNotEqual(first, self.picture("--sample=views", "--time=2", "--antialiasing=1"))

    def test_a_picture_needs_no_display_whatever_sdl_is_told(self) -> None:
        expected = self.picture(WALL)
        for driver in ("x11", "wayland", "dummy"):
            with unittest.mock.patch.dict(os.environ, SDL_VIDEODRIVER=driver):
                self.assertEqual(self.picture(WALL), expected)

    def test_the_headlight_and_shadows_can_be_switched(self) -> None:
        self.assertNotEqual(self.picture(WALL), self.picture(WALL, "--headlight=off"))
        usual = self.picture("--sample=animation")
        self.assertNotEqual(usual, self.picture("--sample=animation", "--headlight=on"))
        self.assertNotEqual(usual, self.picture("--sample=animation", "--no-shadows"))

    def test_a_view_straight_down_or_of_one_pixel_is_drawn(self) -> None:
        self.assertEqual(self.stats(WALL, "--eye=0,30,0", "--target=0,0,0")["visible"], 3)
        self.run_viewer("--sample=views", "--size=1x1", "--frames=1")

    def test_the_default_is_the_city_and_figures_need_no_renderer(self) -> None:
        (self.folder / "few.cfg").write_text("Plugin=Plugin_OctreeSceneManager\nPlugin=Absent\n")
        result = self.run_viewer("--plugins", "few.cfg", "--stats")
        self.assertIn("Absent", result.stderr)
        stats = json.loads(result.stdout)
        self.assertEqual((stats["manager"], stats["draws"]), ("octree", 0))
        self.assertGreaterEqual(stats["entities"], 100_000)
        self.run_viewer("--plugins", "few.cfg", "--sample", "forest", "--stats")
        self.run_viewer("--plugins", "few.cfg", "--screenshot", "out.png", code=1)

    def test_the_list_has_samples_plugins_and_options(self) -> None:
        listing = self.run_viewer("--list").stdout
        for name in ("city", "queries", "Plugin_QuadtreeSceneManager", "flat", "up=y", ".glb"):
            self.assertIn(name, listing)
        self.assertIn("--watch", self.run_viewer("--help").stdout)

    def test_a_resources_file_names_where_meshes_are(self) -> None:
        (self.folder / "level.scene").write_text(
            "<scene><nodes><node><entity meshFile='parts.mesh'/></node></nodes></scene>"
        )
        meshes = Path(__file__).parents[1] / "fuzz" / "mesh"
        (self.folder / "r.cfg").write_text(f"[General]\nFileSystem=absent\nFileSystem={meshes}\n")
        self.assertEqual(self.stats("level.scene")["triangles"], 0)
        self.assertGreater(self.stats("level.scene", "--resources=r.cfg")["triangles"], 0)

    def test_unusable_input_is_named_and_exits_with_1(self) -> None:
        (self.folder / "cut.gltf").write_bytes(Path(WALL).read_bytes()[:200])
        for arguments, cause in (
            (["absent.glb", "--stats"], "absent.glb"),
            (["cut.gltf", "--stats"], "cut.gltf"),
            ([WALL, "--screenshot", "absent/out.png"], "absent/out.png"),
            ([WALL, "--plugins", "absent.cfg", "--stats"], "absent.cfg"),
            ([WALL, "--resources", "absent.cfg", "--stats"], "absent.cfg"),
            ([WALL, "--manager", "absent", "--stats"], "quadtree"),
            ([WALL], "no display"),
        ):
            with self.subTest(arguments):
                result = self.run_viewer(*arguments, code=1)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_wrong_usage_exits_with_2(self) -> None:
        for arguments in (
            ["--absent"],
            ["--sample", "absent"],
            ["--sample", "city", WALL],
            ["--size", "0x10"],
            ["--frames", "0"],
            ["--time", "nan"],
            ["--eye", "1,2"],
            ["--eye", "1,2,3", "--target", "1,2,3"],
        ):
            with self.subTest(arguments):
                self.assertTrue(self.run_viewer(*arguments, code=2).stderr)


if __name__ == "__main__":
    unittest.main()
