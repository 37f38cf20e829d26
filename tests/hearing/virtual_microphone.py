"""A private PulseAudio whose loudspeaker is wired to its microphone, so that sounddevice records what is played."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from facilitator.hearing.audio.portaudio import look_again

PACKAGES = "libportaudio2 pulseaudio pulseaudio-utils libasound2-plugins"


class VirtualMicrophone:
    def __init__(self, folder):
        self._socket = folder / "native"
        alsa = folder / "alsa.conf"
        # ALSA is shown this device alone, so that no test can reach a real microphone or loudspeaker.
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        self.env = {
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "PULSE_COOKIE": str(folder / "cookie"),
            "ALSA_CONFIG_PATH": str(alsa),
        }
        self._server = None

    def plug_in(self):
        self._socket.unlink(missing_ok=True)
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
                *("-L", "module-null-sink sink_name=table rate=48000 norewinds=1"),
                *("-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"),
            ],
            env=os.environ | self.env,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 20
        while self._run("pactl", "set-default-source", "table.monitor").returncode:
            assert self._server.poll() is None and time.monotonic() < deadline, "PulseAudio did not start."
            time.sleep(0.05)

    def unplug(self):
        if self._server:
            self._server.kill()
            self._server.wait()

    def play(self, path):
        """Returns when a WAV, FLAC or Ogg file has been played into the microphone."""
        self._run("paplay", "--device=table", "--latency-msec=200", str(Path(path).resolve())).check_returncode()

    def _run(self, *command):
        return subprocess.run(command, env=os.environ | self.env, capture_output=True, timeout=120)


@contextmanager
def plugged_in():
    """The default microphone, for this process and those that it starts."""
    if not all(shutil.which(program) for program in ("pulseaudio", "pactl", "paplay")):
        give_up = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
        give_up(f"A virtual microphone needs these Debian packages: {PACKAGES}")
    # Not pytest's own folder, whose path can be too long for a socket.
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        microphone = VirtualMicrophone(Path(folder))
        for name, value in microphone.env.items():
            patch.setenv(name, value)
        try:
            microphone.plug_in()
            look_again()
            yield microphone
        finally:
            microphone.unplug()
