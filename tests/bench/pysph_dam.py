"""The `dam` scene in PySPH, as a yardstick for bench_water.c.

Usage: pysph_dam.py DROPLETS SOUND SECONDS
Prints the number of fluid particles, the step (s) and the CPU time (s), without compilation.
PySPH is set up as in its own 3D dam break (weakly compressible, one layer of wall particles), with
our support of 2.4 spacings and our speed of sound, and with one evaluation of the forces a step.
"""

import sys
import time

import numpy as np
from pysph.base.kernels import WendlandQuintic
from pysph.base.nnps import LinkedListNNPS
from pysph.base.particle_array import ParticleArray
from pysph.base.utils import get_particle_array_wcsph
from pysph.sph.acceleration_eval import AccelerationEval
from pysph.sph.integrator import PECIntegrator
from pysph.sph.integrator_step import WCSPHStep
from pysph.sph.scheme import WCSPHScheme
from pysph.sph.sph_compiler import SPHCompiler

COLUMN = np.array([0.05715, 0.1143, 0.04])  # m
TANK = np.array([0.36576, 0.1143, 0.04])  # m; the water never rises above the column
DENSITY = 1000.0


def particles(name: str, cells: np.ndarray, spacing: float) -> ParticleArray:
    x, y, z = (cells + 0.5) * spacing
    one = np.ones_like(x)
    return get_particle_array_wcsph(
        name=name, x=x, y=y, z=z, h=1.2 * spacing * one, rho=DENSITY * one,
        m=DENSITY * spacing**3 * one)


def main(droplets: int, sound: float, seconds: float) -> None:
    spacing = float(COLUMN.prod() / droplets) ** (1 / 3)
    wide, high, deep = np.rint(TANK / spacing).astype(int)
    column = np.indices(np.rint(COLUMN / spacing).astype(int)).reshape(3, -1)
    box = np.indices((wide + 2, high + 1, deep + 2)).reshape(3, -1) - 1
    on_wall = (box.min(axis=0) < 0) | (box[0] == wide) | (box[2] == deep)
    arrays = [particles("water", column, spacing), particles("walls", box[:, on_wall], spacing)]

    kernel = WendlandQuintic(dim=3)
    scheme = WCSPHScheme(["water"], ["walls"], dim=3, rho0=DENSITY, c0=sound, h0=1.2 * spacing,
                         hdx=1.2, gy=-9.81, alpha=0.1, beta=0.0, hg_correction=True)
    forces = AccelerationEval(arrays, scheme.get_equations(), kernel)
    integrator = PECIntegrator(water=WCSPHStep(), walls=WCSPHStep())
    SPHCompiler(forces, integrator).compile()
    search = LinkedListNNPS(dim=3, particles=arrays, radius_scale=kernel.radius_scale, cache=True)
    forces.set_nnps(search)
    integrator.set_nnps(search)

    step = 0.3 * 1.2 * spacing / sound  # its default Courant number
    start = time.process_time()
    for count in range(round(seconds / step)):
        integrator.step(count * step, step)
    spent = time.process_time() - start
    if not arrays[0].x.max() < TANK[0] or not arrays[0].x.max() > COLUMN[0]:
        sys.exit("PySPH's column did not collapse as it should")
    print("result", column.shape[1], step, spent)


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]))
