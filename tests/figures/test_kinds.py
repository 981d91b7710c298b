"""For each kind of figure, correct ports pass and each mutation of the first one fails.

All cases share one Octave run and one Python run.
"""

import json
from dataclasses import replace

import numpy as np
import pytest

import pyport
from pyport.comparison.figures import compare_figures
from pyport.figures.draw import render_png
from pyport.model.settings import Settings
from pyport.storage.figure_format import deserialize_figures, serialize_figures

pytestmark = pytest.mark.octave

AXES_3D = "ax = plt.subplot(projection='3d'); "

# By name: MATLAB code, one or more correct ports, and mutations as (old, new).
CASES = {
    "line": ("plot(x, y); xlabel('t'); title('A')", "plt.plot(x, y); plt.xlabel('t'); plt.title('A')",
             [("x, y", "y, x"), ("xlabel", "ylabel"), ("'A'", "'B'"), ("plot(x, y)", "plot(x, y, x, x)")]),
    "order": ("plot(x, y, x, x); legend('a', 'b')", "plt.plot(x, x, x, y); plt.legend(['b', 'a'])",
              [("'b', 'a'", "'a', 'b'"), ("plt.legend", "")]),
    "legend off": ("plot(x, y, 'DisplayName', 'a'); legend show; legend off", "plt.plot(x, y, label='a')",
                   [("'a')", "'a'); plt.legend()")]),
    "log": ("semilogy(x, y)", "plt.semilogy(x, y)", [("semilogy", "plot"), ("semilogy", "loglog")]),
    "reversed": ("plot(x, y); axis ij", "plt.plot(x, y); plt.gca().invert_yaxis()", [("_yaxis", "_xaxis")]),
    "subplots": ("subplot(2, 2, 3); plot(x, y); subplot(2, 2, 2); plot(y, x)",
                 "a = plt.subplots(2, 2)[1]; a[0, 1].plot(y, x); a[1, 0].plot(x, y)", [("a[0, 1]", "a[1, 1]")]),
    "tiles": ("t = tiledlayout(2, 2); nexttile; plot(x, y); nexttile(t, 3, [1 2]); plot(y, x); title(t, 'T')",
              "plt.subplot(221).plot(x, y); plt.subplot(212).plot(y, x); plt.suptitle('T')", [("'T'", "''")]),
    "figure order": ("figure(5); plot(x, y); figure(2); plot(y, x)", "plt.plot(y, x); plt.figure(); plt.plot(x, y)",
                     [("plt.figure(); ", ""), ("plot(x, y)", "plot(x, y); plt.figure(); plt.plot(x)")]),
    "closed": ("plot(x, y); close; plot(y, x); close all", "plt.plot(x, y); plt.close(); plt.plot(y, x)",
               [("plot(x, y)", "plot(x, x)")]),
    "yyaxis": ("yyaxis right; plot(x, x); ylabel('r'); yyaxis left; plot(x, y); legend('a', 'b')",
               "a = plt.gca(); b = a.twinx(); b.set_ylabel('r'); a.legend(a.plot(x, y) + b.plot(x, x), 'ab')",
               [("b.plot", "a.plot"), ("b.set", "a.set")]),
    "rules": ("plot(x, y); xline(2); yline([3 4], '--')", "plt.plot(x, y); plt.axvline(2); plt.axhline(3); plt.axhline(4)",
              [("axvline", "axhline"), ("(4)", "(5)")]),
    "scatter": ("scatter(x, y, 9 * x, y')", "plt.scatter(x, y, 9 * x, y)", [("9 * x", "9 * y"), ("* x, y)", "* x, x)")]),
    "bar": ("bar(y)", "plt.bar(['a', 'b', 'c'], y)", [("['a', 'b', 'c']", "range(3)"), ("bar", "barh")]),
    "stacked": ("bar(x, Z', 'stacked')", "plt.bar(x, Z[0]); plt.bar(x, Z[1], bottom=Z[0])", [(", bottom=Z[0]", "")]),
    "stem": ("stem(x, y)", "plt.stem(x, y)", [("stem", "plot"), ("x, y", "y")]),
    "stairs": ("stairs(x, y)", "plt.step(x, y, where='post')", [("post", "mid")]),
    "area": ("area(x, y)", "plt.fill_between(x, y)", [("x, y", "x, x")]),
    "fill": ("fill(x, y, 'r')", "plt.fill(x, y)", [("x, y", "x, x")]),
    "errorbar": ("errorbar(x, y, x, y)", "plt.errorbar(x, y, [x, y])", [("[x, y]", "[y, x]"), ("[x, y]", "xerr=x")]),
    "histogram": ("histogram(Z, [0 3 8])", "plt.hist(Z.ravel(), [0, 3, 8])", [("3, 8", "4, 8"), ("8]", "8], density=True")]),
    "automatic bins": ("histogram(y)", "plt.hist(y)", [("(y)", "(y + 1e-3)"), ("(y)", "(y, cumulative=True)"), ("(y)", "(y, range=(3, 4))")]),
    "hist": ("hist(Z(:), 5)", "plt.hist(Z.ravel(), 5)", [(", 5", ", 7")]),
    "image": ("imagesc(Z)", "plt.imshow(Z)", [("(Z)", "(Z.T)"), ("(Z)", "(Z, origin='lower')")]),
    "surf": ("surf(x, [1 2], Z)", AXES_3D + "ax.plot_surface(*np.meshgrid(x, [1, 2]), Z)", [(", Z)", ", Z[::-1])")]),
    "plot3": ("plot3(x, y, x)", AXES_3D + "ax.plot(x, y, x)", [("y, x", "y, y")]),
    "contour": ("contour(x, [1 2], Z, [2 4])", "plt.contour(x, [1, 2], Z, [2, 4])", [("2, 4", "2, 5"), ("x, [1, 2], ", "")]),
    "pcolor": ("pcolor(x, [1 2], Z)", "plt.pcolormesh(x, [1, 2], Z)", [(", Z)", ", -Z)")]),
    "quiver": ("quiver(x, y, y, x)", "plt.quiver(x, y, y, x)", [("y, y, x", "y, x, y")]),
    "polar": ("polarplot(x, y)", "plt.polar(x, y)", [("polar", "plot")]),
    "rulers": ("plot(x, y); ax = gca; ax.YAxis.Scale = 'log'; r = ax.XAxis; r.Direction = 'reverse'; r.Label.String = 't'; r.FontSize = 9; ax.Toolbar.Visible = 'off';",
               "plt.semilogy(x, y); plt.gca().invert_xaxis(); plt.xlabel('t')", [("semilogy", "plot"), ("_xaxis", "_yaxis"), ("'t'", "''")]),
    "second ruler": ("plot(x, y); yyaxis right; plot(x, x); ax = gca; ax.YAxis(1).Color = 'k'; ax.YAxis(2).Scale = 'log';",
                     "plt.plot(x, y); plt.twinx().semilogy(x, x)", [("semilogy", "plot")]),
    "indexed properties": ("f = figure; f.Position(3:4) = [9 9]; h = gobjects(1, 2); h(2) = plot(x, x); h(2).YData(:) = [y(1:2) h(2).XData(end)]; clim([0 1])",
                           "plt.plot(x, y)", [("x, y", "x, x")]),
    "named arguments": ("h = plot(x, x, LineWidth=2, DisplayName='p'); h.YData = y; legend show",
                      "plt.plot(x, y, label='p'); plt.legend()", [("x, y", "x, x"), ("'p'", "'q'")]),
    "segments": ("plot([1 4], [3 3], [1 4], [5 5])", "plt.hlines([3, 5], 1, 4)", [("3, 5", "3, 6"), ("hlines", "vlines")]),
    "extra shape": ("plot(x, y)", "plt.plot(x, y)", [("y)", "y); plt.gca().add_patch(plt.Circle((1, 1)))")]),
    "named bars": ("bar(y); set(gca, 'XTickLabel', {'a', 'b', 'c'})", "plt.bar(['a', 'b', 'c'], y)", [("'a', 'b'", "'b', 'a'"), ("'c'", "'d'")]),
    "grouped": ("bar(x, Z')", "plt.bar(x - 0.2, Z[0], 0.4); plt.bar(x + 0.2, Z[1], 0.4)", [("0.2", "0")]),
    "stacked area": ("area(x, Z')", "plt.stackplot(x, Z)", [("Z", "Z[::-1]"), ("stackplot(x, Z)", "fill_between(x, Z[0]); plt.fill_between(x, Z[1])")]),
    "area from zero": ("area(x, y)", "plt.fill_between(x, 0, y)", [("0", "1")]),
    "area from a base": ("area(x, y, 2)", "plt.fill_between(x, y, 2)", [(", 2", "")]),
    "labelled contour": ("[C, h] = contour(x, [1 2], Z); h.LineWidth = 2;", "plt.contour(x, [1, 2], Z)", [(", Z", ", -Z")]),
    "animated": ("h = animatedline; for k = 1:3, addpoints(h, x(k), y(k)); end", "plt.plot(x, y)", [("x, y", "y")]),
    # Saved states
    "saved before clf": ("plot(x, y); saveas(gcf, 'a.png'); clf; plot(y, x); saveas(gcf, 'b.png')",
        ["plt.plot(x, y); plt.savefig('a.png'); plt.clf(); plt.plot(y, x); plt.savefig('b.png')",
         "plt.plot(x, y); plt.savefig('one.pdf'); plt.figure(); plt.plot(y, x)",
         "plt.plot(x, y); plt.clf(); plt.plot(y, x)",
         "plt.plot(x, y); plt.cla(); plt.plot(y, x); plt.savefig('c.svg'); plt.clf()",
         "plt.plot(x, y); plt.savefig('b.png'); plt.savefig('b.pdf'); plt.close(); plt.plot(y, x); plt.savefig('c')",
         "plt.plot(x); plt.savefig('draft'); plt.clf(); plt.plot(x, y); plt.savefig('a'); plt.clf(); plt.plot(y, x)"],
        [("(x, y)", "(x, x)"), ("(y, x)", "(y, y)"), ("plt.clf(); ", ""), ("plt.plot(x, y); plt.savefig('a.png'); ", ""),
         ("plt.savefig('a.png'); plt.clf(); plt.plot(y, x); plt.savefig('b.png')", "plt.savefig('b.png'); plt.clf(); plt.plot(y, x); plt.savefig('a.png')"),
         ("'b.png')", "'b.png'); plt.figure(); plt.plot(x)")]),
    "saved before a replot": ("for k = 1:3, plot(x, k * y); print(sprintf('f%d', k), '-dpng'); end",
        ["for k in (1, 2, 3): plt.clf(); plt.plot(x, k * y); plt.savefig(f'f{k - 1}')",
         "for k in (1, 2, 3): plt.figure(); plt.plot(x, k * y)"], [("(1, 2, 3)", "(1, 4, 3)"), ("(1, 2, 3)", "(1, 3)"), ("(1, 2, 3)", "(0, 1, 2)")]),
    "saved before an update": ("h = plot(x, y); exportgraphics(gca, 'a.pdf'); set(h, 'YData', x); savefig('b')",
        "h, = plt.plot(x, y); plt.savefig('a'); h.set_ydata(x)", [("x, y", "x, -y")]),
    "saved before an addition": ("plot(x, y); saveas(gcf, 'a.png'); hold on; plot(x, x); title('T')",
        ["plt.plot(x, y); plt.savefig('a'); plt.plot(x, x); plt.title('T')", "plt.plot(x, y); plt.plot(x, x); plt.title('T'); plt.savefig('z')"],
        [("plt.plot(x, y); plt.savefig('a')", "plt.plot(x, -y); plt.savefig('c'); plt.clf(); plt.plot(x, y)")]),
    "new figure in the reference": ("plot(x, y); figure; plot(y, x)", "plt.plot(x, y); plt.savefig('a'); plt.clf(); plt.plot(y, x)",
        [("x, y", "x, x"), ("plt.savefig('a'); ", "")]),
    "cleared overall title": ("sgtitle('A'); plot(x, y); subtitle('s'); saveas(gcf, 'a.png'); clf; plot(y, x)",
        "plt.suptitle('A'); plt.plot(x, y); plt.title('s'); plt.savefig('a'); plt.clf(); plt.plot(y, x)", [("'A'", "'B'"), ("'s'", "''")]),
    # Limits
    "axis": ("plot(x, y); axis([0 5 0 30])", ["plt.plot(x, y); plt.axis([0, 5, 0, 30])", "plt.xlim(0, 5); plt.plot(x, y); plt.ylim(0, 30)"],
        [("5, 0", "0, 5"), ("30", "31"), ("plt.axis", "")]),
    "infinite limit": ("plot(x, y); ylim([0 Inf]); set(gca, 'XLim', [-Inf 9])", "plt.plot(x, y); plt.ylim(bottom=0); plt.xlim(right=9)",
        [("=0", "=1"), ("=9", "=8")]),
    "limits by property": ("plot3(x, y, x); ax = gca; ax.ZLim = [0 7]; ax.XAxis.Limits = [0 6];", AXES_3D + "ax.plot(x, y, x); ax.set(zlim=(0, 7), xlim=(0, 6))", [("7", "8"), ("6", "8")]),
    "library limits": ("plot(x, y); xlim([0 9]); axis tight; figure; plot(x, y); axis equal; figure; xlim([0 2]); plot(x, y)",
        "for k in range(3): plt.figure(); plt.plot(x, y)", [("x, y)", "x, y); plt.xlim(0, 2)")]),
    "derived limits": ("plot(x, y); v = get(gca, 'YLim'); ylim([0 1.1 * v(2)]); hold on; plot([2 2], ylim); text(1, v(2), 'top'); xlim([0 5])",
        ["plt.plot(x, y); plt.ylim(bottom=0); plt.axvline(2); plt.text(1, 6, 'top'); plt.xlim(0, 5)",
         "plt.plot(x, y); plt.plot([2, 2], plt.ylim()); plt.text(1, 5, 'top'); plt.xlim(0, 5)"], [("(2)", "(3)"), ("0, 5", "0, 6"), ("top", "end")]),
    "linked limits": ("a = subplot(2, 1, 1); plot(x, y); b = subplot(2, 1, 2); plot(x, x); linkaxes([a b], 'x'); xlim([2 3])",
        "a, b = plt.subplots(2, sharex=True)[1]; a.plot(x, y); b.plot(x, x); b.set_xlim(2, 3)", [("True", "False")]),
    "twin limits": ("plot(x, y); yyaxis right; plot(x, x); ylim([0 9]); xlim([0 5])",
        "a = plt.gca(); a.plot(x, y); b = a.twinx(); b.plot(x, x); b.set_ylim(0, 9); a.set_xlim(0, 5)", [("b.set_y", "a.set_y"), ("5", "6")]),
    "colour limits": ("imagesc(Z, [0 9]); figure; pcolor(x, [1 2], Z); caxis([2 5])", "plt.imshow(Z, vmin=0, vmax=9); plt.figure(); plt.pcolormesh(x, [1, 2], Z); plt.clim(2, 5)",
        [(", vmax=9", ""), ("2, 5", "2, 6")]),
    "bars from zero": ("bar(y); set(gca, 'XTickLabels', {'a', 'b', 'c'}); xlim([0 4]); text(1:3, y, {'3', '5', '4'})",
        ["b = plt.bar(['a', 'b', 'c'], y); plt.xlim(-1, 3); plt.bar_label(b)"], [("-1, 3", "0, 4"), ("'a', 'b'", "'b', 'a'"), ("(b)", "(b, [1, 2, 3])")]),
    "limits on one axis": ("plot(x, y); xlim([0 3])", ["plt.plot(x, y); plt.xlim(0, 3); plt.ylim(0, 6)"], [("0, 6", "0, 4")]),
    "limits beside hidden points": ("plot(x, x); xlim([0 3])", "plt.plot(x, x); plt.xlim(0, 3); plt.ylim(0, 3)", [("ylim(0, 3)", "ylim(0, 1.5)")]),
    "error bars on bars from zero": ("bar(y); hold on; errorbar(1:3, y, x); xticklabels({'a', 'b', 'c'})",
        ["plt.bar(['a', 'b', 'c'], y); plt.errorbar(range(3), y, x)", "plt.bar([1, 2, 3], y, tick_label=['a', 'b', 'c']); plt.errorbar([1, 2, 3], y, x)"],
        [("range(3)", "range(1, 4)"), ("y, x)", "y, y)")]),
    "horizontal bars from zero": ("barh(y); yticklabels({'a', 'b', 'c'}); hold on; plot(x, 1:3)", "plt.barh(['a', 'b', 'c'], y); plt.plot(x, range(3))",
        [("range(3)", "range(1, 4)"), ("plot(x", "plot(x - 1")]),
    "markers on an image": ("imagesc(Z); hold on; plot([1 3], [2 1], 'o')", ["plt.imshow(Z); plt.plot([0, 2], [1, 0], 'o')", "plt.imshow(Z); plt.plot([1, 3], [2, 1], 'o')"],
        [("[0, 2], [1, 0]", "[1, 0], [0, 2]"), ("[0, 2]", "[1, 3]")]),
    # Colours and styles that show data
    "RGB points": ("scatter([x 5], [y 6], 9, [1 0 0; 0 0 1; 0 0 1; 1 0 0])", "plt.scatter([*x, 5], [*y, 6], 9, list('rbbr'))", [("rbbr", "rbrr"), (", list('rbbr')", "")]),
    "classes by style": ("plot(x, y, 'ro', y, x, 'bx')", ["plt.plot(x, y, 'ro', y, x, 'bx')", "plt.plot(y, x, 'bx', x, y, 'ro')", "plt.plot(x, y, 'gs', y, x, 'k+')"],
        [("'ro', y, x, 'bx'", "'bx', y, x, 'ro'"), ("'ro', y, x, 'bx'", "'bo', y, x, 'rx'")]),
    # Texts
    "text": ("plot(x, y); text(2, 4, sprintf('\\\\sigma = %.3f', std(x))); text(0.1, 0.9, ['m = ' num2str(mean(x))], 'Units', 'normalized')",
        ["plt.plot(x, y); plt.text(2, 4, rf'$\\sigma$ = {x.std(ddof=1):.3f}'); plt.text(0.1, 0.9, f'm = {x.mean():.4f}', transform=plt.gca().transAxes)",
         "plt.plot(x, y); plt.annotate(f'm = {x.mean()}', (0.1, 0.9), xycoords='axes fraction'); plt.annotate('σ = 1.528', (1, 3), (2, 4)); plt.text(1, 1, 'extra')"],
        [("ddof=1", "ddof=0"), ("2, 4", "4, 2"), (":.4f", ":.1f"), ("m =", "n ="), (", transform=plt.gca().transAxes", ""), ("plt.text(2", "(2")]),
    "annotation": ("plot(x, y); annotation('textbox', [0.2 0.2 0.1 0.1], 'String', 'n = 3')", ["plt.plot(x, y); plt.figtext(0.2, 0.3, 'n = 3')", "plt.plot(x, y); plt.text(1, 4, 'n = 3')"], [("= 3", "= 4")]),
    # Pies
    "pie": ("pie([3 0 5 4], {'a', 'z', 'b', 'c'})", ["plt.pie([3, 5, 4], labels=['a', 'b', 'c'], autopct='%d%%', shadow=True)", "plt.pie([3, 0, 5, 4]); plt.legend(list('azbc'))"],
        [("5, 4", "4, 5"), ("5,", "6,"), ("'a', 'b'", "'b', 'a'"), ("labels=['a', 'b', 'c'], ", "")]),
    "partial pie": ("pie([0.2 0.3]); legend('a', 'b')", "plt.pie([0.2, 0.3], normalize=False, labels=['a', 'b'])", [("False", "True"), ("'b'", "'c'")]),
    # Function plots
    "fplot": ("fplot(@(t) exp(-3 * t) .* cos(2 * t), [0 10], 'r--', 'LineWidth', 2)",
        ["t = np.linspace(0, 10, 400); plt.plot(t, np.exp(-3 * t) * np.cos(2 * t))", "t = np.arange(0, 10, 0.05); plt.plot(t, np.exp(-3 * t) * np.cos(2 * t))"],
        [("-3 *", "-3.0000001 *"), ("0, 10", "0, 8"), ("0, 10", "0, 12"), ("400", "3"), ("2 * t))", "2 * t) * (t < 9))")]),
    "fplot of a scalar function": ("fplot(@(t) t^2 / (1 + t^2)); hold on; fplot(@floor); fplot(@sqrt); fplot(@tan); xlim([-2 3])",
        "t = np.linspace(-2, 3, 501); plt.plot(t, np.tan(t), t, t**2 / (1 + t**2), t, np.floor(t), t[200:], np.sqrt(t[200:])); plt.xlim(-2, 3)",
        [("floor", "ceil"), ("sqrt", "cbrt"), ("np.tan(t)", "np.tan(t + 1e-7)"), ("1 +", "2 +")]),
    "parametric fplot": ("fplot(@cos, @(t) sin(2 * t), [0 pi])", "t = np.linspace(0, np.pi, 99); plt.plot(np.cos(t), np.sin(2 * t))", [("2 *", "3 *"), ("np.pi", "3")]),
    "ezplot": ("ezplot('sin(x)/x')", ["t = np.linspace(-2 * np.pi, 2 * np.pi, 201); plt.plot(t, np.sinc(t / np.pi)); plt.title('sin(x)/x')"], [("t / np.pi", "t")]),
    # Bins
    "bin width": ("histogram(Z, 'BinWidth', 2)", ["plt.hist(Z.ravel(), np.arange(0, 9, 2))", "plt.hist(Z.ravel(), np.arange(0, 13, 2))", "plt.bar([1, 3, 5, 7], [1, 2, 2, 1])"],
        [("9, 2", "10, 3"), ("np.arange(0, 9, 2)", "4"), ("0, 9", "1, 9"), ("0, 9", "0, 7")]),
    "bin limits": ("histogram(Z, 2, 'BinLimits', [2 6], 'Normalization', 'probability')", "plt.hist(Z.ravel(), 2, (2, 6), weights=np.ones(6) / 6)", [("/ 6", "/ 4"), ("2, 6", "1, 7")]),
    "limits of automatic bins": ("histogram(Z, 'BinLimits', [2 6])", ["plt.hist(Z.ravel(), range=(2, 6))", "plt.hist(Z[(Z >= 2) & (Z <= 6)], 3, (2, 6))"], [("2, 6", "2, 7")]),
    "width within limits": ("h = histogram(Z, 'BinLimits', [1 6]); h.BinWidth = 2;", "plt.hist(Z.ravel(), [1, 3, 5, 6])", [("6]", "7]")]),
    "integer bins": ("histogram(y, 'BinMethod', 'integers')", "plt.hist(y, np.arange(2.5, 6))", [("2.5, 6", "3, 7")]),
    "bin counts": ("histogram('BinEdges', 0:3, 'BinCounts', y)", "plt.bar([0.5, 1.5, 2.5], y, 1)", [(", y", ", x")]),
    # Grouping of calls
    "line and markers": ("plot(x, y, 'b-'); hold on; plot(x, y, 'bo')", ["plt.plot(x, y, 'bo-')", "plt.plot(x, y); plt.scatter(x, y)", "plt.plot(x, y, 'bo', x, y, 'b-')"], [("x, y", "y, x"), ("o-", "-"), ("o-", "o")]),
    "markers apart": ("plot(x, y, 'o-', x, x); legend('a', 'b')", "plt.plot(x, y, label='a'); plt.scatter(x, y); plt.plot(x, x, label='b'); plt.legend()",
        [("scatter(x, y", "scatter(x, x"), ("'a'", "'c'"), ("plt.plot(x, x, label='b'); ", "")]),
    "one call for each point": ("hold on; for k = 1:3, plot(x(k), y(k), 'r.'); end", ["plt.plot(x, y, 'r.')", "plt.scatter(x[::-1], y[::-1])"], [("x, y", "x[1:], y[1:]"), ("x, y", "x, y[::-1]")]),
    "one call for each segment": ("plot(x, y, 'k-o')", "for k in range(2): plt.plot(x[k:k + 2], y[k:k + 2], '-o')", [("range(2)", "(0, 0)"), ("k:k + 2", "k:k + 1")]),
    "equal curves": ("plot(x, y, x, y)", "plt.plot(x, y, x, y)", [(", x, y", "")]),
    "coloured points beside a line": ("scatter(x, y, 9, y'); hold on; plot(x, x)", "plt.scatter(x, y, 9, y); plt.plot(x, x)", [("9, y", "9, -np.array(y)")]),
    "classes from 0": ("scatter(x, y, 9, [1; 2; 2])", "plt.scatter(x, y, 9, [0, 1, 1])", [("0, 1, 1", "0, 1, 0")]),
    "log after hold": ("hold on; semilogy(x, y)", ["plt.plot(x, y)", "plt.semilogy(x, y)"], [("plot", "loglog")]),
    "log set after hold": ("hold on; loglog(x, y); set(gca, 'YScale', 'log')", "plt.semilogy(x, y)", [("semilogy", "plot")]),
    "log before hold": ("semilogy(x, y); hold on; semilogy(x, x)", "plt.semilogy(x, y, x, x)", [("semilogy", "plot")]),
    "labelled points": ("plot(1:3, y); set(gca, 'XTick', 1:3, 'XTickLabel', {'a', 'b', 'c'})", "plt.plot([1, 2, 3], y); plt.xticks(range(1, 4), 'a b c'.split())", [("range(1, 4)", "range(3)"), ("a b c", "a b d")]),
    "labelled pixels": ("imagesc(eye(2)); xticks(1:2); xticklabels({'a', 'b'})", "plt.imshow(np.eye(2)); plt.xticks([0, 1], ['a', 'b'])", [("0, 1", "1, 2")]),
    "two rows of pixels": ("imagesc([0 1], [1 2], [1 2; 3 4]); axis xy", "plt.imshow([[1, 2], [3, 4]], extent=[-.5, 1.5, .5, 2.5], origin='lower')", [(", origin='lower'", "")]),
    "saved after closing": ("plot(x, y); saveas(gcf, 'a.png')", "plt.plot(x, y); plt.savefig('a.png'); plt.close()", [("plt.savefig('a.png'); plt.close()", "plt.close(); plt.savefig('a.png')")]),
    "classes": ("scatter([x 5], [y 6], 9, [1; 2; 1; 2])", "for k in ([0, 2], [1, 3]): plt.scatter(np.r_[x, 5][k], np.r_[y, 6][k])", [("[0, 2], [1, 3]", "[0, 1], [2, 3]"), ("[0, 2], [1, 3]", "[0, 1, 2, 3],")]),
    "one call for each bar": ("hold on; for k = 1:3, bar(x(k), y(k)); end", "plt.bar(x, y)", [("x, y", "x, x")]),
    # Replacements of MATLAB's functions
    "polar radii": ("polarplot(y, '-o'); rlim([0 9])", "plt.polar(np.linspace(0, 2 * np.pi, 3), y, '-o'); plt.ylim(0, 9)", [("np.linspace(0, 2 * np.pi, 3)", "[1, 2, 3]"), ("9", "8")]),
    "polar complex": ("polarplot(x + 1i * y)", "z = x + 1j * y; plt.polar(np.angle(z), abs(z))", [("abs(z)", "z.real")]),
    "point limit": ("h = animatedline('MaximumNumPoints', 2); addpoints(h, x, y)", "plt.plot(x[1:], y[1:])", [("[1:]", "")]),
    "animated in 3-D": ("h = animatedline(9, 9, 9); clearpoints(h); addpoints(h, x, y, x); animatedline(x, x, y);", AXES_3D + "ax.plot(x, y, x); ax.plot(x, x, y)", [("x, x, y", "x, x, x")]),
    "overall title": ("plot(x, y); h = sgtitle('A'); set(h, 'Interpreter', 'latex', 'String', 'B')", "plt.plot(x, y); plt.suptitle('B')", [("'B'", "'A'")]),
    "column-major tiles": ("tiledlayout(2, 2, 'TileIndexing', 'columnmajor'); for k = 1:3, nexttile; plot(x, k * y); end",
        "for k, index in enumerate((1, 3, 2), 1): plt.subplot(2, 2, index).plot(x, k * y)", [("3, 2)", "2, 3)")]),
    "horizontal error bars": ("errorbar(x, y, x, 'horizontal', 'o', 'CapSize', 3); figure; errorbar(x, y, x, y, 2 * x, 2 * y)",
        "plt.errorbar(x, y, xerr=x); plt.figure(); plt.errorbar(x, y, [x, y], [2 * x, 2 * y])", [("xerr", "yerr"), ("2 * x", "x")]),
    "legend options": ("plot(x, y, x, x); legend('Position', 'Location', 'Location', 'best', 'NumColumns', 2); legend boxoff", "plt.plot(x, y, x, x); plt.legend(['Position', 'Location'])", [("Location", "best")]),
    "legend entry off": ("h = plot(x, y, x, x); h(1).Annotation.LegendInformation.IconDisplayStyle = 'off'; legend('b')", "plt.plot(x, y); plt.plot(x, x, label='b'); plt.legend()", [("legend()", "legend(['b'])")]),
    "vertex order": ("fill([0 1 1 0], [0 0 1 1], 'r')", ["plt.fill([1, 1, 0, 0], [1, 0, 0, 1])"], [("[1, 0, 0, 1]", "[1, 0, 1, 0]")]),
    "invisible line": ("plot(x, y)", "plt.plot(x, y)", [("x, y", "x, y, linestyle='none'")]),
}  # fmt: skip


def list_correct_ports(name):
    ports = CASES[name][1]
    return [ports] if isinstance(ports, str) else ports


def list_mutants(name):
    port = list_correct_ports(name)[0]
    assert all(old in port for old, _ in CASES[name][2])
    return [port.replace(old, new) for old, new in CASES[name][2]]


def split_snapshot(snapshot, keys):
    """One Snapshot for each key. A figure with the overall title "separator" precedes the figures of each."""
    groups = []
    for figure in snapshot.figures:
        groups.append([]) if figure.title == "separator" else groups[-1].append(figure)
    return {key: replace(snapshot, figures=figures) for key, figures in zip(keys, groups, strict=True)}


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    separator = "close all; figure(1); title(axes(), 'a'); sgtitle('separator'); close all;"
    calls = [f"{separator} draw{index}([1 2 4], [3 5 4], [1 2 4; 3 7 5]);" for index in range(len(CASES))]
    functions = [f"function draw{index}(x, y, Z)\n{case[0]}\nend" for index, case in enumerate(CASES.values())]
    path = tmp_path_factory.mktemp("figures") / "cases.m"
    path.write_text("\n".join([*calls, *functions, ""]), encoding="utf-8")
    return split_snapshot(pyport.run(path, timeout=600), CASES)


@pytest.fixture(scope="module")
def ports(tmp_path_factory):
    sources = list(dict.fromkeys(source for name in CASES for source in list_correct_ports(name) + list_mutants(name)))
    separator = "plt.close('all'); plt.figure(1).suptitle('separator'); plt.title('a'); plt.close('all')"
    header = (
        "import numpy as np, matplotlib.pyplot as plt\n"
        "x, y, Z = np.array([1, 2, 4]), np.array([3, 5, 4]), np.array([[1, 2, 4], [3, 7, 5]])\n"
    )
    path = tmp_path_factory.mktemp("figures") / "cases.py"
    path.write_text(header + "".join(f"{separator}\n{source}\n" for source in sources), encoding="utf-8")
    return split_snapshot(pyport.run(path, timeout=600), sources)


def list_failures(reference, port):
    findings = compare_figures(reference, port, Settings()).findings
    assert findings
    return [(name, finding.reason, finding.differences) for name, finding in findings.items() if finding.failed]


def round_trip(snapshot):
    text = json.dumps(serialize_figures(snapshot.figures), default=lambda array: {"array": array.tolist()})
    data = json.loads(text, object_hook=lambda item: np.array(item["array"]) if "array" in item else item)
    return replace(snapshot, figures=deserialize_figures(data))


@pytest.mark.parametrize("name", CASES)
def test_figure_kind(references, ports, name):
    reference = round_trip(references[name])
    assert not list_failures(reference, references[name])  # as `record` and `check --live` compare
    for source in list_correct_ports(name):
        assert not list_failures(reference, ports[source]), source
    for source in list_mutants(name):
        assert list_failures(reference, ports[source]), source
    for figure in reference.figures:
        assert not any(panel.unreadable_kinds for panel in figure.panels)
    assert render_png(reference.figures[0], dpi=20).startswith(b"\x89PNG")


def test_regrouping_is_listed(references, ports):
    section = compare_figures(references["line and markers"], ports["plt.plot(x, y, 'bo-')"], Settings())
    assert section.equivalences == ("figure 1: the port draws the same points as 1 series in place of 2",)


def test_the_colors_of_a_surface_need_a_review(compare_code):
    report = compare_code(
        "surf(1:2, 1:2, [1 2; 3 5], eye(2))",
        AXES_3D + "ax.plot_surface(*np.meshgrid([1, 2], [1, 2]), np.array([[1, 2], [3, 5]]))",
    )
    assert report.suggested_options == ["--allow", "unread:figure 1, surface 1, colours"]


def test_uncompared_parts_are_listed(references, ports):
    port = ports[list_correct_ports("derived limits")[0]]
    assert compare_figures(references["derived limits"], port, Settings()).not_compared == (
        "figure 1: the y limits, which derive from automatic limits",
        "figure 1, text 'top': its position",
    )
