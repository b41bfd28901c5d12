#include "repo/load.h"

#include "repo/data.h"
#include "repo/image.h"
#include "repo/prepare.h"

RepoTable *repository_open_table(const Repository *repository, Repo *repo)
{
    return image_open_table(repository->data->image, repo);
}

gboolean repository_load_files(const Repository *repository, Repo *repo, GError **error)
{
    const RepositoryData *data = repository->data;
    if (!repo->nsolvables)
        return TRUE;
    if (data->has_file_lists && !data->files_image && !repository_prepare_files(repository, error))
        return repository_prefix_error(repository, error);
    return image_load(data->files_image ?: data->image, IMAGE_FILES, repo, error) ||
           repository_prefix_error(repository, error);
}
