#include "tools/render/image.h"

#include "tools/render/output.h"

static grid last_frame(const animation *film)
{
    grid view = {film->width, 0, NULL};
    for (size_t n = 0; n < film->frames; n++)
        view = film->frame(film->context, n);
    return view;
}

static pc_status render_by_ending(byte_buffer *out, const char *path, const animation *film,
                                  int cell_pixels, pc_error *error)
{
    if (path_ends_with(path, ".gif"))
        return render_gif(out, film, cell_pixels, error);
    if (path_ends_with(path, ".png"))
        return render_png(out, last_frame(film), cell_pixels, error);
    if (!path_ends_with(path, ".svg"))
        return FAIL(error, PC_ERR_INPUT, "%s must end with .svg, .png or .gif", path);
    render_svg(out, last_frame(film), cell_pixels);
    return PC_OK;
}

pc_status render_to_file(const char *path, const animation *film, int cell_pixels, pc_error *error)
{
    byte_buffer contents = {0};
    pc_status status = render_by_ending(&contents, path, film, cell_pixels, error);
    if (status == PC_OK)
        status = output_write(path, &contents, error);
    buffer_free(&contents);
    return status;
}
