# The figures of docs/validation.md: gnuplot -c figures.gp RESULTS_FOLDER FIGURES_FOLDER
data(name) = ARG1 . '/' . name . '.dat'
figure(name) = ARG2 . '/' . name . '.svg'

set terminal svg size 560,340 font 'sans,12' background 'white'
set border 3
set tics nomirror out
set grid linecolor '#dddddd' dashtype solid
set key samplen 2 reverse Left
set style line 1 linecolor '#0b63b6' linewidth 2 pointtype 7 pointsize 0.5 # ours
set style line 2 linecolor '#d2500a' linewidth 2 pointtype 5 pointsize 0.6 # experiment
set style line 3 linecolor '#333333' linewidth 1.5 dashtype 2              # theory
set style line 4 linecolor '#8fbce6' linewidth 1.5 pointtype 6 pointsize 0.7 # ours, another way

set output figure('slosh')
set xlabel 'Time (s)'
set ylabel "Water's centre, sideways (mm)"
set key top right
plot [] [-1:1.4] data('slosh') index 5 with lines linestyle 4 title 'Cylinder 60 mm deep, coarse', \
    '' index 4 with lines linestyle 1 title 'Cylinder 60 mm deep, full resolution'

set output figure('still')
set xlabel 'Height (mm)'
set ylabel 'Pressure (Pa)'
plot [0:60] [0:] data('still') using 1:3 with lines linestyle 3 title 'Hydrostatic', \
    '' using 1:2 with points linestyle 1 pointsize 0.8 title 'bottleflip'

set output figure('dam')
set xlabel 'Time T'
set ylabel 'Front Z (column widths)'
set key top left
plot [0:4.2] [1:] data('dam') index 0 using 1:3 with lines linestyle 4 title 'bottleflip', \
    '' index 0 using 2:3 with lines linestyle 1 title 'bottleflip, shifted', \
    '' index 1 with points linestyle 2 title 'Martin and Moyce'

set output figure('spheric')
set xlabel 'Time (s)'
set ylabel 'Roll (degrees)'
plot [0:32] data('spheric') index 0 with lines linestyle 4 title 'Empty', \
    '' index 1 with lines linestyle 1 title 'With water', \
    '' index 2 using 1:(-$2) with points linestyle 2 title 'Measured peaks', \
    '' index 2 with points linestyle 2 notitle

set output figure('viscosity')
set xlabel 'Time (radius² / kinematic viscosity)'
set ylabel 'Angular momentum / final'
set key bottom right
plot [0:] [0:1.05] data('viscosity') index 4 using 1:2 with lines linestyle 4 title '0.1 Pa s', \
    '' index 6 using 1:2 with lines linestyle 1 title '1 Pa s', \
    '' index 1 using 1:3 with lines linestyle 3 title 'Closed form'

set output figure('openfoam')
set xlabel 'Time since the release (s)'
set ylabel 'Angle turned (degrees)'
plot [0:0.46] [0:300] data('openfoam') index 0 every 2 with points linestyle 2 title 'OpenFOAM, flip', \
    '' index 2 every 2 with points linestyle 2 pointtype 8 pointsize 0.8 title 'OpenFOAM, toss', \
    for [i = 0:2:2] '' index i using 1:3 with lines linestyle 4 title i == 0 ? 'bottleflip' : '', \
    for [i = 1:3:2] '' index i using 1:3 with lines linestyle 1 \
        title i == 1 ? 'bottleflip, 8 times the droplets' : ''

set output figure('touchdown')
set xlabel 'Droplets'
set ylabel 'Angle at touchdown (degrees)'
set logscale x
set xtics 125, 2
unset mxtics
set offsets graph 0.05, graph 0.05, 2, 2
set autoscale xfix
plot data('touchdown') index 0 with points linestyle 1 title 'One seed', \
    '' index 1 with points linestyle 4 title 'Step halved', \
    '' index 0 smooth unique with lines linestyle 1 title 'Mean'
unset logscale x
unset offsets
set xtics autofreq

set output figure('spin')
set xlabel 'Fill'
set ylabel 'Spin at touchdown / at release'
set key top center
plot [0:1] [0:1.1] data('spin') index 1 with lines linestyle 3 title 'Uniform spread', \
    '' index 0 with linespoints linestyle 1 title 'bottleflip', \
    '' index 2 with points linestyle 2 title 'Filmed (a trend only)'

set output figure('success')
set ylabel 'Share of throws that land upright'
set key top right
plot [0:1] [0:1.3] data('success') index 2 with yerrorlines linestyle 2 title '1,200 real throws', \
    '' index 1 with yerrorlines linestyle 4 title 'flip, from a release', \
    '' index 0 with yerrorlines linestyle 1 title 'toss, from a swing'

set output figure('window')
set xlabel 'Touchdown, from upright (degrees; short is negative)'
set ylabel 'Share that stand, in bins of 5 degrees'
set key above maxrows 1
$filmed << END
-17
-11
10
END
bin(lean) = 5 * floor(lean / 5) + 2.5
plot [-50:50] [0:1.12] data('window') index 0 using (bin($1)):2 smooth unique with linespoints linestyle 4 title 'flip', \
    '' index 1 using (bin($1)):2 smooth unique with linespoints linestyle 1 title 'toss', \
    $filmed using 1:(1.06) with points linestyle 2 pointtype 11 pointsize 1.1 title 'Filmed, and stood'
